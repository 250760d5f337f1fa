"""To go once game.py makes its own field."""

from functools import partial

from bot.parts.budgets.points.words.distance_prices import DistancePrices
from bot.parts.field.space import Field

MajestyField = partial(Field, DistancePrices)
