"""What an action would be rolled at: weapons, cover and every other modifier."""
