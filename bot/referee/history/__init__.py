"""Going back through an encounter's steps: undo, redo, the log and the replay."""
