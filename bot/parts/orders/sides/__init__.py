"""The sides take turns, or in a chase nobody does."""
