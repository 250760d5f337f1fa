"""Moves and their sums in words."""
