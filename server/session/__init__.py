"""Who may connect, what they asked for, and one guest's session. It is the same for every transport."""
