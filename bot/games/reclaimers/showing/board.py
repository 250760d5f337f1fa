"""What this game says on the board and in /distance."""

from collections.abc import Iterator
from functools import partial

from bot.encounter.state import is_out
from bot.encounter.wording import roll
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.aiming.quote import quote_action
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.parts.budgets.bands.state import BandsArea
from bot.parts.graph.board import link_rows, whereabouts
from bot.parts.graph.ranges import Ranges
from bot.play import add_area
from bot.play.questions import in_focus
from bot.present.board import area_rows, cast_rows
from bot.rules import bands


def rows(view: ReclaimersView) -> Iterator[str]:
    """Everybody and everything with its band, and then the areas and the links."""
    focus = in_focus(view)
    yield from cast_rows(view, focus, partial(_facts, view, focus))
    yield from area_rows(view.visible.areas.values(), partial(_area_facts, view))
    yield from link_rows(view.derived(Ranges))


def _facts(
    view: ReclaimersView, focus: ReclaimersCharacter | None, thing: ReclaimersThing
) -> Iterator[str]:
    yield from whereabouts(view, focus, thing)
    if isinstance(thing, ReclaimersCharacter):
        if not is_out(view.rules, thing) and view.derived(Ranges).in_melee_with(thing):
            yield "in melee"
        yield f"Agility {thing.agility}"


def _area_facts(view: ReclaimersView, area: BandsArea) -> Iterator[str]:
    yield from add_area.describe(view, area)
    if area.turns:
        yield f"{area.turns} left"
    ranges = view.derived(Ranges)
    if inside := [c for c in view.visible.characters.values() if ranges.is_inside(area, c)]:
        yield f"inside: {roll(inside)}"


def attack_note(view: ReclaimersView, actor: ReclaimersThing, target: ReclaimersThing) -> list[str]:
    """The modifier of an attack from where a character stands."""
    if not (isinstance(actor, ReclaimersCharacter) and isinstance(target, ReclaimersCharacter)):
        return []
    quote = quote_action(view, [actor], weapons.ATTACK, target)
    (price,), causes = quote.facts(), quote.why()
    if not quote.shares[0].allowed:
        price = "out of sight"
    elif causes:
        price += f" ({', '.join(causes)})"
    weapon = bands.name_of(view.rules, quote.aim.weapon.range)
    return [f"Attacking from here with a {weapon} weapon: {price}"]
