"""Walking the links, and being put or pushed along them."""
