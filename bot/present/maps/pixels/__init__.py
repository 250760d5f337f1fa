"""From a layout to the bytes of an image."""
