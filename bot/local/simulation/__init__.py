"""The simulated Discord: its servers, what a member can do there, and what the bot sent."""
