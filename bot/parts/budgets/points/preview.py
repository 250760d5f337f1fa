"""What the pad shows of a move before it is made."""

from bot.encounter.draft import Draft
from bot.encounter.shortcuts import Preview
from bot.encounter.state import ids, is_out, opposed
from bot.encounter.wording import group, name
from bot.games.majesty.commands import MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyView
from bot.language.amounts import show_inches, show_range
from bot.language.text import bold, listed
from bot.parts.budgets.points import payments as moves
from bot.parts.budgets.points import plans
from bot.parts.budgets.points.prices import PlannedMove, affords
from bot.parts.budgets.points.words import move_text
from bot.parts.field import paths, sketches
from bot.rules import inches


def preview(view: MajestyView, cast: list[MajestyCharacter], to: str) -> Preview:
    """The price, who would be in range, and the map as it would be."""
    after: MajestyDraft = Draft(view.rules, view.state, view.context)
    planned = plans.for_command(view, cast, MajestyMove(to=to, character=ids(cast))) if to else []
    for each in planned:
        moves.commit(after, each)
    moved = after.current(cast)
    lines = _price(view, planned, moved) if planned else []
    lines.append(_in_range(after, moved[0]))
    cost = sum(each.plan.price.cost for each in planned)
    return Preview(tuple(lines), cost, sketches.sketch(after, moved[0]))


def _price(
    view: MajestyView, planned: list[PlannedMove], moved: list[MajestyCharacter]
) -> list[str]:
    first, length = planned[0], show_inches(max(each.plan.length for each in planned))
    if not view.state.pressured:
        return [f"{bold(length)}, free while it is calm."]
    price = bold(f"{length} for {show_range(each.plan.price.cost for each in planned)} AP")
    if not affords(first.profile, first.plan):
        return [f"{price}: too far, with {first.profile.ap} AP left.", *move_text.working(first)]
    left = show_range(character.budget.ap for character in moved)
    short = [each.profile.mover for each in planned if each.plan.short]
    stopping = f" {group(short, stress=False)} would stop short." if short else ""
    return [f"{price}, leaving {left} AP.{stopping}", *move_text.working(first)]


def _in_range(view: MajestyView, mover: MajestyCharacter) -> str:
    """Each standing opponent under the shortest range that reaches it."""
    rules, by_range = view.rules, dict[str, list[str]]()
    foes = [
        (inches.distance(mover.at, other.at), other.id, other)
        for other in view.visible.characters.values()
        if opposed(other, mover) and not is_out(rules, other)
    ]
    for apart, _, foe in sorted(foes):
        for reach in inches.ranges_reaching(rules, apart, paths.contact(rules, mover, foe))[:1]:
            by_range.setdefault(reach, []).append(name(foe))
    rows = (f"In {reach} Range: {listed(who, most=4)}." for reach, who in by_range.items())
    return " ".join(rows) or "No opponent in any range."
