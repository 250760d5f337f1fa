"""Spreadsheets of characters, for a scene or a library."""
