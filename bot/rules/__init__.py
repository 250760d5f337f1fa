"""Both games' rules as pure functions. Every number comes from a ruleset."""
