"""What games are built from: two spaces, the budgets and the orders."""

import bot.games  # noqa: F401 - the parts still use the games' types, which must load first
