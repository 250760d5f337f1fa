"""What only asks: questions, and suggestions as one types."""
