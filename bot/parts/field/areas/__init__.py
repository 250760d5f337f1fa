"""Where areas, roofs and walls stand, and who crosses them."""
