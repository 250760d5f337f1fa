"""How much each row plays."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """The defaults are the benchmark. Ratios at other sizes are for tuning only."""

    turns: int = 70  # timed, of three moves each
    crowd: int = 200
    steps: tuple[int, int] = (100, 10_000)
    maps: int = 100
    channels: int = 1_000
    encounters: tuple[int, int] = (1_000, 10_000)
    pause: float = 2.6  # between a person's commands: just longer than the board waits


QUICK = Sizes(turns=30, steps=(100, 1_000), maps=30, channels=200, encounters=(100, 1_000))
