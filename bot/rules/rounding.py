"""How a length is rounded, both to show it and to pay for it."""

import math

# Positions keep six decimals, so a true half may arrive a hair under it.
_HALF = 0.5 + 2e-4


def hundredths(inches: float) -> int:
    """A length as it is shown and paid for: in hundredths of an inch, half up."""
    return math.floor(inches * 100 + _HALF)


def rounded(inches: float) -> float:
    """A length rounded to 0.01", half up."""
    return hundredths(inches) / 100
