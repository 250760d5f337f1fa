"""Areas, walls and the Host's picture."""
