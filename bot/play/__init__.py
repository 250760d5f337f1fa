"""What each command does, written once against the protocols. No Discord, no SQL, no game."""
