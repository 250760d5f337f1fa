"""From typed words to a route through the graph."""
