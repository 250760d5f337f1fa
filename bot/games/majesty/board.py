"""What this game says on the board."""

from collections.abc import Iterator
from functools import partial

from bot.encounter.state import is_out
from bot.games.majesty import hearing
from bot.games.majesty.songs import describe_song
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.text import counted, listed
from bot.parts.budgets.points.effects import describe
from bot.parts.budgets.points.state import PointsArea
from bot.parts.field.areas import roofs, terrain
from bot.parts.field.board import whereabouts
from bot.parts.field.placing import shapes
from bot.play import add_area
from bot.play.questions import in_focus
from bot.present.board import area_rows, cast_rows


def rows(view: MajestyView) -> Iterator[str]:
    """Everybody and everything, with its distance and what it is near."""
    focus = in_focus(view)
    around = partial(
        _surroundings, view, terrain.Barriers(view.state), hearing.singers(view.visible)
    )
    yield from cast_rows(view, focus, partial(whereabouts, view, focus), around)
    yield from area_rows(view.visible.areas.values(), partial(_area_facts, view, focus))


def _area_facts(view: MajestyView, focus: MajestyCharacter | None, area: PointsArea) -> list[str]:
    left = f"{counted(area.turns, 'Turn')} left" if area.turns else ""
    left = f"until Cycle {area.until.cycle}" if area.until else left
    shape = shapes.describe(view, area, add_area.effect_of(view, area), focus)
    return [*shape, left, "hidden" if view.state.is_secret(area) else ""]


def _surroundings(
    view: MajestyView,
    barriers: terrain.Barriers,
    singers: list[MajestyCharacter],
    character: MajestyCharacter,
) -> Iterator[str]:
    """Its AP and weapon, the areas that it is in, and the Songs that it sings and hears."""
    if view.state.is_up(character):
        yield f"{character.budget.ap} AP left"
    if view.state.pressured and character.carry:
        yield f"carries {character.carry} AP"
    if character.weapon != view.rules.defaults.weapon:
        yield f"{character.weapon} weapon"
    if inside := terrain.areas_around(view, character):
        yield f"in {listed(map(partial(_area_for, character), inside), most=4)}"
    if under := roofs.under(view, character.at):
        yield f"on {listed((area.name for area in under), most=4)}"
    if character.song:
        yield f"sings {describe_song(character.song)}"
    heard: dict[object, str] = {}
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


def _area_for(character: MajestyCharacter, area: PointsArea) -> str:
    if area.effect is None or area.affects not in {"everyone", character.side}:
        return area.name
    effect = describe(area.effect)
    return effect if area.effect.name == area.name else f"{area.name} ({effect})"
