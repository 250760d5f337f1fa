"""The actions that buttons and menu entries play."""

from bot.encounter.commands import Sing
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import ids, is_out
from bot.games.majesty import songs, strikes
from bot.games.majesty.acts import MajestyAct
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter, MajestyThing, MajestyView
from bot.language.amounts import show_range
from bot.language.refusal import Refusal
from bot.parts.budgets.points.commands import PointsAddEffect, PointsMove
from bot.parts.budgets.points.effects import of_kind
from bot.parts.budgets.points.prices import most_steps
from bot.parts.budgets.points.profiles import present_profile
from bot.parts.budgets.points.quote import PointsQuote, straight_to
from bot.parts.field.areas import terrain
from bot.parts.field.state import Landmark
from bot.parts.orders.war_scroll import advance
from bot.parts.orders.war_scroll.commands import ScrollEndTurn
from bot.play.controls import moves
from bot.play.controls.taps import Priced, Proposal
from bot.rules import inches
from bot.rules.ruleset import MELEE, Majesty
from bot.rules.steps import Price

_Priced = Priced[MajestyCharacter, Landmark, MajestyEncounter, Majesty]
_Cast = list[MajestyCharacter]
_ROUNDING = 0.02  # a length and the steps that cover it are each rounded to a hundredth


def stances(rules: Majesty) -> list[str]:
    """The effects that are Stances."""
    return [name for name, rule in rules.effects.items() if rule.kind == "stance"]


def _in_ap(view: MajestyView, paid: list[Price]) -> str:
    """An action's steps pay for the move just made, which makes it look cheaper than it is."""
    if not view.state.pressured:
        return "free"
    text = f"{show_range(each.cost for each in paid)} AP"
    if all(each.refund and not each.steps for each in paid):
        return f"{text} more" if any(each.cost for each in paid) else "no extra AP"
    return text


def _is_too_far(view: MajestyView, one: MajestyCharacter, foe: MajestyCharacter, free: int) -> bool:
    """Whether a foe is so far beyond all the AP, and some `free` steps, as to need no price."""
    profile = view.derived(present_profile, one.id)
    if (steps := most_steps(profile, None)) is None:
        return False
    way = inches.distance(one.at, foe.at) - strikes.reach(view.rules, one, foe)
    return way > profile.farthest(steps + free) + profile.leeway + _ROUNDING


class Strike(_Priced):
    """Closes in and Strikes, if the AP cover it."""

    primary = True
    action: int | None = None  # counts along the ruleset's; with none, the usual Strike
    across: bool = False  # although a Dominion stops it

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        rules = view.rules
        action = rules.usual_strike if self.action is None else list(rules.actions)[self.action]
        if not action or not isinstance(target, MajestyCharacter) or is_out(rules, target):
            return None
        if all(_is_too_far(view, each, target, rules.actions[action].steps) for each in cast):
            return None
        move = PointsMove(to=target.name, character=ids(cast), action=action, across=self.across)
        try:
            quote = straight_to(view, cast, move, target)
            planned = quote.planned
        except Refusal:
            return None
        striking = [p for p in planned if p.action and p.affordable]
        if not striking:
            return None
        paid = [each.price for each in striking]
        label, aside = [f"{action} {target.name}", _in_ap(view, paid)], []
        if len(striking) < len(cast) and any(p.price.steps for p in planned if not p.action):
            label = [f"All close on {target.name}", f"{len(striking)} can {action}"]
            aside = [_in_ap(view, [each.price for each in planned])]
        elif len(striking) < len(cast):
            label.append(f"only {len(striking)} can")
        label += ["a Dominion stops it"] if self.across else []
        ends = {each.mover.id: each.path[-1] for each in planned}
        nearest = min(striking, key=lambda each: inches.distance(each.path[-1], target.at))
        aside.append(strikes.influence_note(strikes.influence(view, nearest.mover, target, ends)))
        return Proposal(move, label, quote.figures, aside=[*aside, *quote.changes()])


def strike(
    view: MajestyView, cast: _Cast, foe: MajestyCharacter, action: int | None = None
) -> Shortcut | None:
    """A Strike that lands, or else one that only a Dominion stops."""
    offered = Strike(action=action).offer(view, cast, foe)
    if offered or not terrain.has_dominion(view.state):
        return offered
    return Strike(action=action, across=True).offer(view, cast, foe)


class CloseOn(_Priced):
    """Gets as near to a foe as the AP go, or until every weapon reaches."""

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        if target is None:
            return None
        to: str | MajestyThing = target
        if all(character.weapon != MELEE for character in cast):
            far = min(strikes.reach(view.rules, character, target) for character in cast)
            to = f"within {far:g} of {target.name}"
        return moves.propose(view, cast, f"Close on {target.name}", to)


class ListedAction(_Priced):
    """An action that is no Strike, for those who can pay."""

    action: int  # counts along the ruleset's

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        what = list(view.rules.actions)[self.action]
        quote = PointsQuote(view, cast, [], PointsMove(to="", action=what))
        paid = [each.price for each in quote.planned if each.affordable]
        if not paid:
            return None
        share = f"only {len(paid)} can" if len(paid) < len(cast) else ""
        title = f"{what} on {target.name}" if target else what
        act = MajestyAct(what=what, target=target.name if target else None, character=ids(cast))
        return Proposal(act, (title, _in_ap(view, paid), share), quote.figures)


class Stance(_Priced):
    """Takes a Stance, at the start of a Turn."""

    stance: int = 0  # counts along the ruleset's

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        rules, names = view.rules, stances(view.rules)[self.stance :]
        begun = any(c.budget.spent or c.budget.steps or of_kind(rules, c, "stance") for c in cast)
        if begun or not names or not view.state.is_up(cast[0]):
            return None
        return Proposal(PointsAddEffect(name=names[0], character=ids(cast)), names[:1])


class Hush(_Priced):
    """Ends a Song."""

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        command = Sing(song=songs.STOP, character=ids(cast))
        return Proposal(command, ["Stop singing"]) if cast[0].song else None


class KeepAp(_Priced):
    """Ends the Turn, and carries AP over or Stands Ready with them."""

    ready: bool

    def propose(
        self, view: MajestyView, cast: _Cast, target: MajestyThing | None
    ) -> Proposal | None:
        state, first = view.state, cast[0]
        if not state.is_up(first):
            return None
        ap = (
            first.budget.ap
            if self.ready
            else advance.most_carry(view.rules, first, state.current_turn)
        )
        command = ScrollEndTurn(ready=True) if self.ready else ScrollEndTurn(carry=ap)
        label = ("Stand Ready", f"{ap} AP") if self.ready else (f"Carry {ap} AP",)
        # With the Turn's number, so that a second tap can't end the next one.
        return Proposal(command, label, (state.turn_number, ap)) if ap else None


def endings(view: MajestyView, cast: _Cast) -> list[Shortcut]:
    """Carry and Stand Ready, as far as there are AP for them."""
    return [*filter(None, (KeepAp(ready=ready).offer(view, cast) for ready in (False, True)))]
