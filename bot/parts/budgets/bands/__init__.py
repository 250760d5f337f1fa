"""A budget of bands: going far through the graph costs the action a penalty."""
