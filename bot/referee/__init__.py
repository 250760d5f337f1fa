"""The one way in: lock a channel, load its encounter, decide, commit, and only then answer."""
