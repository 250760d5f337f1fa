"""The bands in words, nearest first."""

from collections.abc import Iterator

from bot.present.maps.alt import bar_state, with_states
from bot.present.maps.graph.sketch import BandSketch, Entry


def opening(sketch: BandSketch) -> str:
    """Who is at the centre, and what each band costs."""
    rings = "; ".join(f"{ring.name}, {ring.penalty}" for ring in sketch.rings)
    left, has_bar = bar_state(sketch.centre.bar)
    centre = f"{sketch.centre.name} ({left})" if has_bar else sketch.centre.name
    return f"Distance bands around {centre}: {rings}."


def details(sketch: BandSketch) -> Iterator[str]:
    """A phrase for each entry, band by band."""
    groups = [(ring.name, ring.entries) for ring in sketch.rings]
    for name, entries in (*groups, ("Not measured", sketch.unmeasured)):
        for index, entry in enumerate(entries):
            lead = "" if index else f"{name}: "
            yield f"{lead}{_entry(entry, name)}{'.' if index == len(entries) - 1 else ','}"


def _entry(entry: Entry, band: str) -> str:
    states = (
        bar_state(entry.bar),
        ("out", entry.out),
        ("hidden", entry.hidden),
        (f"at most {band}", entry.estimate),
        (f"beyond {entry.obstacle}", bool(entry.obstacle)),
    )
    return with_states(entry.name, entry.kind, states)
