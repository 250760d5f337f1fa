"""Allies of Majesty."""
