"""The rings in words, nearest first."""

from collections.abc import Iterator

from bot.encounter.scene import Scene, Token
from bot.present.maps.alt import bar_state, with_states
from bot.present.maps.graph.rings import rings_of


def tell(scene: Scene) -> Iterator[str]:
    """Who is at the centre and what each band costs, then a phrase for each of the rest."""
    centre, rings, unmeasured = rings_of(scene)
    costs = "; ".join(f"{ring.name}, {ring.penalty}" for ring in rings)
    left, has_bar = bar_state(centre.bar)
    yield f"Distance bands around {centre.name}{f' ({left})' if has_bar else ''}: {costs}."
    groups = [(ring.name, ring.entries) for ring in rings]
    for name, entries in (*groups, ("Not measured", unmeasured)):
        for index, entry in enumerate(entries):
            lead = "" if index else f"{name}: "
            yield f"{lead}{_entry(entry, name)}{'.' if index == len(entries) - 1 else ','}"


def _entry(entry: Token, band: str) -> str:
    states = (
        bar_state(entry.bar),
        ("out", entry.out),
        ("hidden", entry.hidden),
        (f"at most {band}", entry.estimate),
        (f"beyond {entry.obstacle}", bool(entry.obstacle)),
    )
    return with_states(entry.name, entry.kind, *states)
