"""The map of a field, from above and from the side."""
