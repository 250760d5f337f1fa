"""An encounter's immutable state, its commands and history, and the protocols of a game."""
