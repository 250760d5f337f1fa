"""The pad, as its user sees it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.commands import Move
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.quote import Quote
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import Character, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, name
from bot.language.refusal import Refusal
from bot.language.text import capitalised, listed
from bot.play.asking.questions import foremost
from bot.play.controls import pad
from bot.play.scenes import scene_of
from bot.present.buttons import Pad
from bot.present.controls import Controls
from bot.present.post import Button, Menu, Post

# Labels of about one width, so that a phone keeps the columns of the compass.
_LAYOUT = (
    ("NW", "North", "NE", "Up"),
    ("West", "Back", "East", "Down"),
    ("SW", "South", "SE"),
    ("Confirm", "Waypoint"),
)
_CORNERS = {"NW": "northwest", "NE": "northeast", "SW": "southwest", "SE": "southeast"}
_LONGEST_ID = 100
_RANGES_SHOWN = 3


def pad_post(controls: Controls, cast: list[Character], taps: str, stride: int) -> Post:
    """The route so far with its price and map, and the buttons that go on from it."""
    taps, stride = pad.settled(taps), stride % len(pad.STRIDES)
    longest = controls.button("", pad.Walk(taps=taps, stamp="f" * 8).of(cast))
    if len(taps) > pad.MOST_TAPS or len(longest.id) > _LONGEST_ID:
        raise Refusal(
            f"A move holds {pad.MOST_TAPS} taps, which is the limit. Confirm it, or go Back and "
            "choose a longer stride."
        )
    view, length = controls.view, pad.STRIDES[stride]
    style = game_of(view).controls.pad_style(view.rules)
    route = pad.route(taps, style.length)
    quote, said = _preview(view, cast, route)
    after = view.of(quote.after())

    def direction(label: str) -> str:
        return _CORNERS.get(label, label.lower())

    def button(label: str) -> Button:
        if label == "Confirm":
            walk = pad.Walk(taps=taps, stamp=fingerprint(quote.figures))
            return controls.button(label, walk.of(cast), "primary")
        tap = {"Back": pad.BACK, "Waypoint": pad.WAYPOINT}.get(label)
        more = taps + (tap or pad.letter(direction(label), length))
        return controls.button(label, Pad(stride=stride, taps=more).of(cast))

    def a_tap(each: float) -> str:
        return f"{style.length(each)}{style.unit} a tap"

    strides = tuple(
        controls.entry(a_tap(each), Pad(stride=pad.STRIDES.index(each), taps=taps).of(cast))
        for each in sorted(style.strides or pad.STRIDES)
    )
    way = route + (", then…" if taps.endswith(pad.WAYPOINT) else "")
    heading = f"{group(cast)}: {way}" if route else f"{group(cast)}: tap the way, then Confirm."
    rows = ([each for each in row if direction(each) not in style.left_out] for row in _LAYOUT)
    return Post(
        lines=(heading, *said, in_range(quote, [*quote.in_range().items()][:_RANGES_SHOWN])),
        rows=(
            *(tuple(map(button, row)) for row in rows),
            Menu(f"Stride: {a_tap(length)}", strides),
        ),
        private=True,
        scene=scene_of(after, after.state.characters[foremost(view, cast).id]),
    )


def _preview(view: EncounterView, cast: list[Character], route: str) -> tuple[Quote, list[str]]:
    """A route's price. The taps may go on past a spot where no move can end."""
    budget, standing = game_of(view).budget, Move(to="", character=ids(cast))
    try:
        quote = budget.quote(view, cast, replace(standing, to=route))
    except Refusal as refusal:
        return budget.quote(view, cast, standing), [f"⚠ {refusal}"]
    return quote, [quote.sentence(), *warnings(quote)] if route else []


def warnings(quote: Quote) -> list[str]:
    """What a move would gain or lose besides its price."""
    return [f"⚠ {capitalised(change)}." for change in quote.changes()]


def in_range(quote: Quote, shown: Iterable[tuple[str, list[Character]]]) -> str:
    """Which opponents would be in some of a quote's ranges after its move."""
    rows = (
        f"In {quote.range_name.format(reach)}: {listed(map(name, who), most=4)}."
        for reach, who in shown
    )
    return " ".join(rows) or f"No opponent in {quote.any_range}."
