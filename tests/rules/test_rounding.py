"""How a length is written."""

import pytest

from bot.rules.rounding import written


@pytest.mark.parametrize(
    ("amount", "unit", "text"),
    [
        (6.5, '"', '6.5"'),
        (20, "ft", "20 ft"),
        (2, "feet", "2 feet"),
        (1, "feet", "1 foot"),
        (1.004, "hexes", "1 hex"),
        (1.005, "hexes", "1.01 hexes"),
        (1, "inches", "1 inch"),
        (1, "squares", "1 square"),
    ],
)
def test_a_length_has_no_needless_zero_and_one_takes_the_singular(amount, unit, text):
    assert written(amount, unit) == text
