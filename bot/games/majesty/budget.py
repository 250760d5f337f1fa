"""AP, with what Songs, weapons and Dominions do to prices."""

from collections.abc import Callable

from bot.games.majesty import passing, strikes
from bot.games.majesty.hearing import SongZones
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter
from bot.parts.budgets.points.budget import Points
from bot.rules.ruleset import Majesty
from bot.rules.terrain import Zone


class MajestyPoints(Points[MajestyCharacter, MajestyEncounter, Majesty]):
    """This game's budget."""

    barrier = staticmethod(strikes.dominions)
    changes = staticmethod(passing.song_changes)
    tether = staticmethod(passing.song_tether)
    aim_notes = staticmethod(strikes.aim_notes)

    def zones(
        self, rules: Majesty, state: MajestyEncounter
    ) -> Callable[[MajestyCharacter], list[Zone]]:
        return SongZones(rules, state).of

    def bears_zone(self, character: MajestyCharacter) -> bool:
        """Whether it sings, as far as the table can see."""
        return bool(character.song) and not character.hidden
