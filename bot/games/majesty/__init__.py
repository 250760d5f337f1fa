"""Allies of Majesty: an Action Point an inch, in three dimensions, by the War Scroll."""
