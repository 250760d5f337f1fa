"""The two maps of a graph: rings around one character, and the whole of it."""
