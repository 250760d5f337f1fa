"""From typed words to a route across the field."""
