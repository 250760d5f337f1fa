"""Where the board says that something is."""

from bot.parts.field import bearings, ranges
from bot.parts.field.bearings import show_height
from bot.parts.field.state import FieldCharacter, FieldThing, FieldView
from bot.rules.ruleset import MELEE


def whereabouts(view: FieldView, focus: FieldCharacter | None, thing: FieldThing) -> list[str]:
    """Its way from the focus, its height, and the landmark that it is by."""
    height = show_height(thing.at[2])
    if focus is None:
        facts = [bearings.whereabouts(view, thing), height]
    elif focus.id == thing.id:
        facts = [_by_landmark(view, thing), height]
    else:  # from somebody on the ground, the way has told the height
        aloft = height if show_height(focus.at[2]) else ""
        facts = [bearings.way(focus, thing), aloft, _by_landmark(view, thing)]
    return list(filter(None, facts))


def _by_landmark(view: FieldView, thing: FieldThing) -> str:
    near = bearings.nearest_landmark(view, thing) if isinstance(thing, FieldCharacter) else None
    if near is None or ranges.shortest(view.rules, thing, near) != MELEE:
        return ""
    return f"{'at' if near.at == thing.at else 'near'} {near.name}"
