"""What moving costs."""
