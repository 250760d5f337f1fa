"""Allies of Majesty's half of every command."""
