"""A user's own Python file as a classifier. Its code runs only in child processes."""
