"""What every front end does in the same way: the timeline, automatic answers, drafts, and a command's questions."""
