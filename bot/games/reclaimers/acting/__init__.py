"""Taking an action: its targets, its roll, and what follows from it."""
