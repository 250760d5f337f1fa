"""Drawing a scene: as a map with alt text, or with others as a replay."""
