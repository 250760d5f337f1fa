"""The pad: taps that add up to a route. They travel in the buttons' ids, one letter each."""

from string import ascii_letters

STRIDES = (1.0, 0.5, 2.0, 3.0, 5.0)
MOST_TAPS = 30  # as many as fit in a button's id
WAYPOINT, BACK = "_", "0"
_OPPOSITES = (
    ("north", "south"),
    ("east", "west"),
    ("northeast", "southwest"),
    ("northwest", "southeast"),
    ("up", "down"),
)
_DIRECTIONS = [direction for pair in _OPPOSITES for direction in pair]
_STEPS = dict(
    zip(ascii_letters, ((way, stride) for stride in STRIDES for way in _DIRECTIONS), strict=False)
)
_LETTERS = {step: letter for letter, step in _STEPS.items()}


def letter(direction: str, stride: float) -> str:
    """The letter for one tap."""
    return _LETTERS[direction, stride]


def settled(taps: str) -> str:
    """The taps that count, once Back has taken one away and idle waypoints are dropped."""
    kept = ""
    for tap in taps:
        if tap == BACK:
            kept = kept[:-1]
        elif tap in _STEPS or (tap == WAYPOINT and kept[-1:] in _STEPS):
            kept += tap
    return kept


def route(taps: str) -> str:
    """The taps in the move language: one straight line from each waypoint to the next."""
    return " then ".join(filter(None, map(_line, taps.split(WAYPOINT))))


def _line(taps: str) -> str:
    totals = dict.fromkeys(_DIRECTIONS, 0.0)
    for direction, stride in map(_STEPS.__getitem__, taps):
        totals[direction] += stride
    nets = ((totals[one] - totals[other], one, other) for one, other in _OPPOSITES)
    return " ".join(f"{abs(net):g} {one if net > 0 else other}" for net, one, other in nets if net)
