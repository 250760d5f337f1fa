"""A space of coordinates in three dimensions."""
