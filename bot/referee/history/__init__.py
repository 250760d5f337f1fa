"""Going back through an encounter's steps: undo, redo and the replay."""
