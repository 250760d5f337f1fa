"""Who is in the scene: joining, adding, editing and leaving."""
