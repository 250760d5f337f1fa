"""What this game says on the board."""

from collections.abc import Iterator

from bot.encounter.state import is_out
from bot.games.majesty import hearing
from bot.games.majesty.songs import describe_song
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.text import listed
from bot.parts.budgets.points.effects import describe
from bot.parts.field.areas.terrain import Barriers


def _songs(view: MajestyView) -> tuple[Barriers, list[MajestyCharacter]]:
    return Barriers(view.state), hearing.singers(view.visible)


def facts(view: MajestyView, character: MajestyCharacter) -> Iterator[str]:
    """Its AP and weapon, and the Songs that it sings and hears."""
    if view.state.is_up(character) and not is_out(view.rules, character):
        yield f"{character.budget.ap} AP left"
    if view.state.pressured and character.carry:
        yield f"carries {character.carry} AP"
    if character.weapon != view.rules.defaults.weapon:
        yield f"{character.weapon} weapon"
    if character.song:
        yield f"sings {describe_song(character.song)}"
    heard: dict[object, str] = {}
    barriers, singers = view.derived(_songs)
    for singer in singers:
        if singer.song and singer.id != character.id:
            key = (singer.song.name, singer.song.amount, singer.side)
            if key not in heard and hearing.carries_song(
                view.rules, barriers, singer.at, character.at
            ):
                effect = hearing.song_effect(view.rules, singer, character)
                heard[key] = describe(effect) if effect else singer.song.name
    if heard and not is_out(view.rules, character):
        yield f"hears {listed(dict.fromkeys(heard.values()), most=4)}"
