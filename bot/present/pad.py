"""The pad, as its user sees it."""

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import priced_tap
from bot.encounter.state import Character
from bot.encounter.wording import group
from bot.language.refusal import Refusal
from bot.play.controls import pad
from bot.present.controls import Controls
from bot.present.post import Button, Entry, Menu, Post

_LAYOUT = (
    ("Northwest", "North", "Northeast"),
    ("West", "Back", "East"),
    ("Southwest", "South", "Southeast"),
    ("Up", "Down", "Waypoint", "Confirm"),
)


def pad_post(controls: Controls, cast: list[Character], taps: str, stride: int) -> Post:
    """The route so far with its price and map, and the buttons that go on from it."""
    taps, stride = pad.settled(taps), stride % len(pad.STRIDES)
    if len(taps) > pad.MOST_TAPS:
        raise Refusal(
            f"A move holds {pad.MOST_TAPS} taps, which is the limit. Confirm it, or go Back and "
            "choose a longer stride."
        )
    view, route, length = controls.view, pad.route(taps), pad.STRIDES[stride]
    preview = game_of(view).controls.preview(view, cast, route)

    def press(verb: str, number: int, stamp: str) -> str:
        return controls.press(priced_tap(verb, cast, None, "").verb, cast[0].id, number, stamp)

    def button(label: str) -> Button:
        if label == "Confirm":
            return Button(label, press("walk", preview.cost, taps), "primary")
        tap = {"Back": pad.BACK, "Waypoint": pad.WAYPOINT}.get(label)
        return Button(
            label, press("pad", stride, taps + (tap or pad.letter(label.lower(), length)))
        )

    strides = tuple(
        Entry(f'{each:g}" a tap', press("pad", pad.STRIDES.index(each), taps))
        for each in sorted(pad.STRIDES)
    )
    way = route + (", then…" if taps.endswith(pad.WAYPOINT) else "")
    heading = f"{group(cast)}: {way}" if route else f"{group(cast)}: tap the way, then Confirm."
    return Post(
        lines=(heading, *preview.lines),
        rows=(
            *(tuple(map(button, row)) for row in _LAYOUT),
            Menu(f'Stride: {length:g}" a tap', strides),
        ),
        private=True,
        sketch=preview.sketch,
    )
