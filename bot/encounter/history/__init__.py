"""The log: steps and their patches, going back through them, and checking what comes back."""
