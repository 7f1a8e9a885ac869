"""Documents, edits, history and their analysis. No Qt."""
