"""Slash commands, buttons and autocomplete. A cog translates in, calls, and translates out."""
