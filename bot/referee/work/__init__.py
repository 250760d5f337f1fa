"""Keeping long work off the event loop, and sharing its threads fairly."""
