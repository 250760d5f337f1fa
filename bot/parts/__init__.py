"""What games are built from: two spaces, the budgets and the orders."""
