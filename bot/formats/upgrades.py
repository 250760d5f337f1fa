"""The format's version, and bringing what an older Cubit stored up to it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from bot.encounter.commands import Tap
from bot.encounter.protocols.game import Game, game_of
from bot.encounter.shortcuts import PRICE_STAMP
from bot.encounter.state import Character, Thing
from bot.encounter.view import EncounterView
from bot.formats import format1, format2
from bot.play.controls import taps

FORMAT = 3
_FORMAT_1_STAMP = re.compile(r"[0-9a-f]{1,8}(?:m[0-9]+)?")

Document = dict[str, object]
DocumentKind = Literal["state", "step", "sheet", "offer"]

# For each older format, what turns a game's document of each kind into the next format's.
_UPGRADES: dict[int, dict[DocumentKind, Callable[[str, Document], Document]]] = {
    1: {
        "state": format1.state,
        "step": format1.step,
        "sheet": format1.sheet,
        "offer": format1.offer,
    },
    2: {"state": format2.state, "step": format2.step, "offer": format2.offer},
}


def upgraded(kind: DocumentKind, game: Game, document: Document, version: object) -> Document:
    """A document in the present format. Raises ValueError for one in no known format."""
    if not isinstance(version, int) or not 1 <= version <= FORMAT:
        raise ValueError("expected a format that this Cubit reads")
    for older in range(version, FORMAT):
        if upgrade := _UPGRADES[older].get(kind):
            document = upgrade(game.preset.game, document)
    return document


def current_tap(view: EncounterView, tap: Tap) -> Tap:
    """A priced button as it would be made now, if it is an older format's that still holds."""
    if not _FORMAT_1_STAMP.fullmatch(tap.stamp):
        return tap
    holds = current_stamp(view, tap.stamp, *taps.subjects(view, tap)) != tap.stamp
    return replace(tap, stamp=taps.stamp_now(view, tap) or "") if holds else tap


def current_stamp(
    view: EncounterView, stamp: str, cast: list[Character], target: Thing | None
) -> str:
    """A question's stamp as it would be made now, if it is an older format's that still holds."""
    if stamp.startswith(PRICE_STAMP) or (target and not cast):
        return stamp
    now = game_of(view).controls.stamp(view, cast, target)
    return now if stamp == format1.stamp(view.state, cast, target, now) else stamp
