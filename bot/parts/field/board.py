"""This game's part of the board."""

from collections.abc import Iterator
from functools import partial

from bot.encounter.state import is_out
from bot.games.majesty.songs import describe_song
from bot.games.majesty.state import FieldArea, Landmark, MajestyCharacter, MajestyThing, MajestyView
from bot.language.labels import LABEL_BREAK
from bot.language.text import bold, counted, listed
from bot.parts.budgets.points.effects import describe
from bot.parts.budgets.points.words.move_text import show_height
from bot.parts.field import bearings, ranges
from bot.parts.field.areas import terrain
from bot.parts.field.areas.add_area import describe_area, whereabouts
from bot.parts.field.reading import roofs
from bot.parts.orders.war_scroll import status
from bot.parts.orders.war_scroll.table import war_scroll
from bot.present.board import cast_rows, in_focus
from bot.rules.ruleset import MELEE

_SCROLL_LETTERS = 1_000


def notes(view: MajestyView) -> list[str]:
    """The War Scroll, and who stands ready."""
    return war_scroll(view.rules, view.visible, _SCROLL_LETTERS) + status.standing_ready(view)


def rows(view: MajestyView) -> Iterator[str]:
    """Everybody and everything, with its distance and what it is near."""
    focus = in_focus(view, view.visible.up)
    around = partial(
        _surroundings, view, terrain.Barriers(view.state), terrain.singers(view.visible)
    )
    yield from cast_rows(view, focus, partial(_on_field, view, focus), around)
    if view.visible.areas:
        yield bold("Areas")
    for area in view.visible.areas.values():
        left = f"{counted(area.turns, 'Turn')} left" if area.turns else ""
        left = f"until Cycle {area.until.cycle}" if area.until else left
        hidden = "hidden" if view.state.is_secret(area) else ""
        facts = [area.name, describe_area(area), _centre(view, focus, area), left, hidden]
        yield LABEL_BREAK.join(filter(None, facts))


def _centre(view: MajestyView, focus: MajestyCharacter | None, area: FieldArea) -> str:
    if area.on or focus is None:
        return whereabouts(view, area)
    return f"centre {bearings.way(focus, Landmark(id=area.id, name=area.name, at=area.at))}"


def _surroundings(
    view: MajestyView,
    barriers: terrain.Barriers,
    singers: list[MajestyCharacter],
    character: MajestyCharacter,
) -> Iterator[str]:
    """Its AP and weapon, the areas that it is in, and the Songs that it sings and hears."""
    yield from _ap(view, character)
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
            if key not in heard and barriers.carries_song(view.rules, singer.at, character.at):
                effect = terrain.song_effect(view.rules, singer, character)
                heard[key] = describe(effect) if effect else singer.song.name
    if heard and not is_out(view.rules, character):
        yield f"hears {listed(dict.fromkeys(heard.values()), most=4)}"


def _area_for(character: MajestyCharacter, area: FieldArea) -> str:
    if area.effect is None or area.affects not in {"everyone", character.side}:
        return area.name
    effect = describe(area.effect)
    return effect if area.effect.name == area.name else f"{area.name} ({effect})"


def _ap(view: MajestyView, character: MajestyCharacter) -> Iterator[str]:
    if view.state.is_up(character):
        yield f"{character.budget.ap} AP left"
    if view.state.pressured and character.carry:
        yield f"carries {character.carry} AP"


def _on_field(view: MajestyView, focus: MajestyCharacter | None, thing: MajestyThing) -> list[str]:
    height = show_height(thing.at[2])
    if focus is None:
        facts = [bearings.whereabouts(view, thing), height]
    elif focus.id == thing.id:
        facts = [_by_landmark(view, thing), height]
    else:  # from somebody on the ground, the way has told the height
        aloft = height if show_height(focus.at[2]) else ""
        facts = [bearings.way(focus, thing), aloft, _by_landmark(view, thing)]
    return list(filter(None, facts))


def _by_landmark(view: MajestyView, thing: MajestyThing) -> str:
    near = bearings.nearest_landmark(view, thing) if isinstance(thing, MajestyCharacter) else None
    if near is None or ranges.shortest(view.rules, thing, near) != MELEE:
        return ""
    return f"{'at' if near.at == thing.at else 'near'} {near.name}"
