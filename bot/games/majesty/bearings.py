"""Where something is, in words, with no coordinates."""

from bot.encounter.wording import name
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import show_inches
from bot.rules import inches


def way(origin: MajestyThing, thing: MajestyThing) -> str:
    """`7" east`; with a difference in height, `7.62" away, east and 3" higher`."""
    rise, apart = thing.at[2] - origin.at[2], show_inches(inches.distance(origin.at, thing.at))
    bearing = inches.bearing(origin.at, thing.at)
    if not inches.hundredths(abs(rise)):
        return f"{apart} {bearing}" if bearing else "on the same spot"
    height = f"{show_inches(abs(rise))} {'higher' if rise > 0 else 'lower'}"
    return (
        f"{apart} away, {bearing} and {height}"
        if bearing
        else f"{apart} straight {'up' if rise > 0 else 'down'}"
    )


def relative_to(origin: MajestyThing, thing: MajestyThing) -> str:
    """`7" east of Altar`, `3" above Altar`, `at Altar`."""
    rise, apart = thing.at[2] - origin.at[2], show_inches(inches.distance(origin.at, thing.at))
    bearing, level = inches.bearing(origin.at, thing.at), not inches.hundredths(abs(rise))
    if bearing is None:
        return (
            f"at {name(origin)}"
            if level
            else f"{apart} {'above' if rise > 0 else 'below'} {name(origin)}"
        )
    if level:
        return f"{apart} {bearing} of {name(origin)}"
    return f"{apart} from {name(origin)}, {bearing} and {'higher' if rise > 0 else 'lower'}"


def whereabouts(view: MajestyView, thing: MajestyThing) -> str:
    """Where something is from the nearest thing that the table can see, its own pack aside."""
    pack = thing.pack if isinstance(thing, MajestyCharacter) else None
    others = [
        other
        for other in view.state.public().things
        if other.id != thing.id and not (pack and getattr(other, "pack", None) == pack)
    ]
    nearest = min(others, key=lambda other: inches.distance(other.at, thing.at), default=None)
    return relative_to(nearest, thing) if nearest else ""
