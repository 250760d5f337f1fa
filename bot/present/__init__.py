"""State into words, buttons and pictures; all escaping and size limits live here."""
