"""This game's part of the board."""

from collections.abc import Iterator

from bot.encounter import turns
from bot.games.reclaimers import order
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.games.reclaimers.trips import RangeFinder
from bot.language.text import bold, listed
from bot.present.board import cast_rows, in_focus
from bot.rules import scene


def likeliest_up(view: ReclaimersView) -> ReclaimersCharacter | None:
    """Whom distances are shown from: who is up, or is likeliest to take the turn."""
    waiting = view.visible.up
    if not waiting and turns.waiting_on(view):
        waiting = order.suggested(view)[0]
    return in_focus(view, waiting)


def rows(view: ReclaimersView) -> Iterator[str]:
    """Everybody and everything with its band, and then the links."""
    finder, focus = RangeFinder(view), likeliest_up(view)
    yield from cast_rows(view, focus, lambda thing: _in_scene(finder, thing, focus))
    yield from _links(finder)


def _in_scene(
    finder: RangeFinder, thing: ReclaimersThing, focus: ReclaimersCharacter | None
) -> list[str]:
    facts = []
    if focus and focus.id != thing.id:
        chain = finder.chain(focus, thing)
        facts.append(
            finder.show(chain.metres, estimate=chain.estimate) if chain else "not measured"
        )
    if isinstance(thing, ReclaimersCharacter):
        place = finder.state.places.get(thing.spot)
        facts += [f"at {place.name}"] if place else []
        facts.append(f"Agility {thing.agility}")
    return facts


def _links(finder: RangeFinder) -> Iterator[str]:
    """The links between named places, whoever may be standing along them."""
    places = finder.state.places
    shown = {key: link for key, link in finder.state.links.items() if not link.secret}
    rows = []
    for link in scene.tidied(shown, places).values():
        if link.a in places and link.b in places:
            past = (
                f", past {listed(sorted(o.name for o in link.obstacles))}" if link.obstacles else ""
            )
            a, b = sorted((link.a, link.b))
            way = finder.show(link.metres, estimate=link.estimate)
            rows.append((a, b, f"{places[a].name} – {places[b].name}: {way}{past}"))
    if rows:
        yield bold("Links")
    yield from (text for *_, text in sorted(rows))
