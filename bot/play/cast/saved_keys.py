"""The key under which characters and scenes are saved: their game, and any unit of its own.

A Speed of 9 is another Speed in metres, so what was saved in one unit is never read in another.
"""

from bot.encounter.protocols.game import GAMES, Game
from bot.rules.common import Rules

_UNIT = ":"


def saved_key(rules: Rules) -> str:
    """`5e`, or `5e:m` where house rules have changed the unit. It has no spaces."""
    if rules.unit == GAMES[rules.game].preset.unit:
        return rules.game
    return f"{rules.game}{_UNIT}{'-'.join(rules.unit.split())}"


def saved_game(key: str) -> Game:
    """Raises KeyError if this Cubit has no such game."""
    return GAMES[key.partition(_UNIT)[0]]


def saved_title(key: str) -> str:
    """The game's title with any unit, or nothing if this Cubit has no such game."""
    game, _, unit = key.partition(_UNIT)
    title = GAMES[game].preset.title if game in GAMES else ""
    return f"{title} in {unit}" if title and unit else title
