"""The slash commands, with their options and their autocomplete."""
