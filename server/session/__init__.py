"""Who may come in, what they asked for, and one guest's stay, whatever carries it."""
