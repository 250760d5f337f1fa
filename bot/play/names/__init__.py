"""Whom typed names mean, and which names may be given."""
