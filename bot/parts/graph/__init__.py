"""A space of places joined by links."""
