"""What the bot sends by itself: summaries, reminders and the board, from what is stored as due."""
