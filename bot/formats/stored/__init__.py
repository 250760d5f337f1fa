"""What the database holds, as JSON, and its upgrades from older formats."""
