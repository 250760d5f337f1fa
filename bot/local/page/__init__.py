"""The chat page: what it shows, what it may ask for, and the files that a browser loads."""
