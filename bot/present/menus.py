"""Go to… and Do…: a few entries on a card, and all of them under More…."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice, tee

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Character, ids
from bot.encounter.view import EncounterView
from bot.play.controls import forms, host_taps
from bot.play.controls.counter_forms import CounterForm
from bot.play.names import area_names
from bot.present.buttons import MoreControls, OwnControls
from bot.present.post import MOST_ENTRIES

SOMEBODY_ELSE = "Somebody else…"
_ENTRIES, _DESTINATIONS = 16, 5  # on a card: in both menus, and the priced ones of Go to…
_AREAS_OFFERED = 3
Menus = tuple[list[Shortcut], list[Shortcut]]


def _elsewhere(cast: list[Character]) -> Shortcut:
    return Shortcut("Somewhere else…", forms.MoveForm().of(cast), note="Type where to")


def _something_else(cast: list[Character]) -> Shortcut:
    return Shortcut("Something else…", forms.ActForm().of(cast), note="Any action or target")


def _few(offered: Iterable[Shortcut], room: int) -> list[Shortcut]:
    """Up to the first spare one, and more while there is room. The rest are never priced."""
    shown: list[Shortcut] = []
    for each in offered:
        shown.append(each)
        if len(shown) >= room and each.spare:
            break
    return shown


def _offers(view: EncounterView, movers: tuple[int, ...]) -> list[Iterator[Shortcut]]:
    """Destinations and actions, priced as they are first read. A copy reads from the start."""
    controls, cast = game_of(view).controls, view.state.still_here(movers)
    return [tee(each(view, cast), 1)[0] for each in (controls.destinations, controls.actions)]


def short(view: EncounterView, cast: list[Character], *, others: bool = False) -> Menus:
    """The likeliest entries. With `others`, somebody else may play too."""
    if view.context.seat is not None and not view.context.host:
        view = view.for_everyone()  # a player's own menus are the card's, which has priced them
    destinations, actions = map(copy, view.derived(_offers, ids(cast)))
    more = Shortcut("More…", MoreControls().of(cast), note="Every destination and action")
    going = _few(destinations, _DESTINATIONS)
    going += [_elsewhere(cast), *([more] if len(going) >= _DESTINATIONS else [])]
    somebody = Shortcut(SOMEBODY_ELSE, OwnControls(), note="Part of a pack, or another character")
    last = [*([somebody] if others else []), _something_else(cast), more]
    return going, _few(actions, _ENTRIES - len(going) - len(last)) + last


def full(view: EncounterView, cast: list[Character]) -> Menus:
    """As many entries as a menu holds."""
    going = islice(game_of(view).controls.destinations(view, cast), MOST_ENTRIES - 1)
    return [*going, _elsewhere(cast)], doing(view, cast)


def doing(view: EncounterView, cast: list[Character]) -> list[Shortcut]:
    """As many entries of Do… as a menu holds."""
    controls, seat = game_of(view).controls, view.player_of(cast[0])
    own = [area for area in view.visible.areas.values() if seat is not None and area.owner == seat]
    last = [
        *(
            Shortcut(f"Remove {title}", host_taps.Dispel(area=first.id))
            for title, (first, *_) in area_names.alike(view.state, own)[-_AREAS_OFFERED:]
        ),
        Shortcut("Counter…", CounterForm().of(cast), note="Set or change a number"),
        _something_else(cast),
    ]
    return [*islice(controls.actions(view, cast), MOST_ENTRIES - len(last)), *last]
