"""Getting an answer to Discord in time, and onto the right message."""
