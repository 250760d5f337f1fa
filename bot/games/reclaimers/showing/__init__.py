"""What this game adds to the board, the map and /help."""
