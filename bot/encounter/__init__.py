"""An encounter's immutable state, and what each command does to it. No Discord, no SQL."""
