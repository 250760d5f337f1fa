"""What a move or an action would come to. Every price that is shown is read from here."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from bot.encounter.commands import Move, extended
from bot.encounter.draft import Draft
from bot.encounter.protocols.quote import Course, Quote
from bot.encounter.state import Character, ids, is_out, opposed
from bot.encounter.wording import group
from bot.language.amounts import in_range, show_inches, show_range
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.parts.budgets.points import company, pack_prices, payments, prices
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.budgets.points.hooks import Changes, hooks_of
from bot.parts.budgets.points.prices import PricedAction, PricedMove
from bot.parts.budgets.points.profiles import MovementProfile, present_profile
from bot.parts.budgets.points.state import PointsCharacter, PointsDraft, PointsEncounter, PointsView
from bot.parts.budgets.points.words import labels
from bot.parts.field import ranges
from bot.parts.field.legs import InchRoute, Relative, to_thing
from bot.parts.field.placing import packs
from bot.parts.field.reading import stays
from bot.parts.field.reading.route import Reading, one_action
from bot.parts.field.state import FieldThing
from bot.play import passengers
from bot.play.names import selection
from bot.rules import inches, limits
from bot.rules.ruleset import PointsRules

MOST_PRICED = 10  # a larger pack's suggestions price only two members, to keep up with typing
_PLAIN = PointsMove(to="")


class PointsQuote(Quote):
    """A route under a command's options. Each part is worked out, or refused, when it is read.

    With no route the cast stands still, and pays only for any action.
    """

    def __init__(
        self,
        view: PointsView,
        cast: Sequence[PointsCharacter],
        route: InchRoute,
        command: PointsMove = _PLAIN,
        reading: Reading | None = None,
    ) -> None:
        self._view, self.cast, self.route, self.command = view, cast, route, command
        self.carried = passengers.requested(view, cast, command.with_) if command.with_ else []
        self.action = _listed_action(view.rules, command)
        self._is_read, self._tether = reading is not None, None
        if reading and reading.stay:
            own = partial(hooks_of(view).tether, view, [*cast, *self.carried])
            self._tether = stays.read(view, cast, reading, own)

    @property
    def meaning(self) -> Hashable:  # type: ignore[override]
        return self.action, self._tether and self._tether.words, *_meaning(self.route)

    def _profile(self, mover: PointsCharacter) -> MovementProfile:
        """A tether binds those who start inside it."""
        profile, tether = self._view.derived(present_profile, mover.id), self._tether
        return (
            replace(profile, tether=tether) if tether and tether.holds(mover, mover.at) else profile
        )

    def _action_for(self, profile: MovementProfile) -> PricedAction | None:
        if self.action is None:
            return None
        return prices.priced_action(self._view.rules, profile, self.action, self.command.amount)

    @cached_property
    def planned(self) -> list[PricedMove]:
        """Each mover's price, before bases are kept apart."""
        view, command = self._view, self.command
        profiles = [self._profile(character) for character in self.cast]
        if not self.route:
            acting = profiles if self.action else []
            return [prices.on_the_spot(each, self._action_for(each)) for each in acting]
        if self.carried:
            profiles = [company.carrying(view, profiles[0], self.carried)]
        if command.across:
            profiles = [replace(each, barrier=None) for each in profiles]
        return pack_prices.plan(
            view, profiles, self.route, self._action_for, command.ap, partway=command.partway
        )

    @cached_property
    def placed(self) -> list[PricedMove]:
        """The same moves at the same prices, as they would be made: onto free spots."""
        return packs.spread(self._view, self.planned) if self.route else self.planned

    @cached_property
    def target(self) -> FieldThing | None:  # type: ignore[override]
        return self.planned[0].target if self.planned else None

    @property
    def figures(self) -> tuple[object, ...]:
        """Each mover's price, which the free spot that it takes never changes."""
        charged = self._view.state.pressured
        return tuple(
            (m.mover.id, m.cost * charged, m.affordable, bool(m.action)) for m in self.planned
        )

    @property
    def affordable(self) -> bool:
        return all(move.affordable for move in self.planned[:1])

    def courses(self) -> list[Course]:
        return [Course(move.mover.id, tuple(move.path)) for move in self.placed]

    def facts(self) -> list[str]:
        """`7"`, `Melee for 4 AP`, `with Strike 5 AP`; or a pack's range of prices."""
        if len(self.cast) > 1:
            return self._pack_facts()
        (move,), length = self.planned, self.planned[0].length
        by_name = move.target and (not self._is_read or move.target.name == self.command.to)
        if move.target and by_name and not move.short:
            length = inches.distance(move.mover.at, move.target.at)
        part = " of the way" if move.tethered or (move.short and self.command.ap) else ""
        price = [f"with {self.action} {move.cost} AP"] if move.action else self.terms()
        return [show_inches(length) + part, *price, *labels.too_dear(move)]

    def _pack_facts(self) -> list[str]:
        view, cast, route = self._view, self.cast, self.route
        if len(cast) <= MOST_PRICED:
            span = show_range(move.cost for move in self.planned)
            arriving = labels.arriving(view, self.planned)
            if self.action and (acting := sum(bool(m.action) for m in self.planned)) < len(cast):
                strikes = view.rules.actions[self.action].strike
                return [
                    f"{span} AP each",
                    f"{acting or 'none'} can {'Strike' if strikes else 'act'}",
                ]
            return [f"{span} AP each", f"{arriving} of {len(cast)} arrive"]
        packs.check_route(set(ids(cast)), route)
        if packs.ring_of(route):  # whose spot is whose depends on all of them
            return ["each pays for its own spot"]
        ends = dict(labels.ends(cast, route))
        two = [self._profile(member) for member in ends.values()]
        bearers = [self._profile(member) for member in company.bearers(view, cast)]
        moves = pack_prices.straight_ways(
            view, bearers, two, route, self._action_for, self.command.ap
        )
        return [f"{end} {labels.member_price(m)}" for end, m in zip(ends, moves, strict=True)]

    def terms(self, action: str | None = None) -> list[str]:
        """One mover's price; on the way to a foe, also with an action, or the usual Strike."""
        rules = self._view.rules
        return labels.terms(rules, self.planned[0], action or rules.usual_strike)

    def brief(self) -> list[str]:
        """`3–6 AP` or `free`, and how far short one mover stops, or how few of a pack arrive."""
        if not (going := [move for move in self.planned if move.price.steps]):
            return []
        price = f"{show_range(m.cost for m in going)} AP" if self._view.state.pressured else "free"
        if len(self.cast) == 1:
            return [price, *labels.shortfall(self._view, going[0])]
        return [price, *labels.arrivals(self._view, self.planned)]

    def sentence(self) -> str:
        """`7" for 7 AP, leaving 2 AP.`"""
        moves = self.placed
        first, length = moves[0], show_inches(max(move.length for move in moves))
        if not self._view.state.pressured:
            return f"{bold(length)}, free while it is calm."
        price = bold(f"{length} for {show_range(move.cost for move in moves)} AP")
        if not first.affordable:
            return f"{price}: too far, with {first.profile.ap} AP left."
        left = show_range(max(0, move.mover.budget.ap - move.cost) for move in moves)
        short = [move.mover for move in moves if move.short]
        stopping = f" {group(short, stress=False)} would stop short." if short else ""
        return f"{price}, leaving {left} AP.{stopping}"

    @cached_property
    def _changes(self) -> Changes:
        if not self._view.derived(_has_bearers):  # which spares finding the free spots
            return Changes()
        ends = {move.mover.id: move.path[-1] for move in self.placed if move.price.steps}
        if ends:
            ends |= dict.fromkeys(ids(self.carried), self.placed[0].path[-1])
        return hooks_of(self._view).changes(self._view, ends)

    def changes(self) -> list[str]:
        return list(self._changes.words)

    def safeguard(self) -> str:
        return "" if self._tether else self._changes.safeguard

    def after(self) -> PointsEncounter:
        draft: PointsDraft = Draft(self._view.rules, self._view.state, self._view.context)
        for move in self.placed:
            payments.commit(draft, move)
        return draft.state

    def in_range(self) -> dict[str, list[Character]]:
        view, found, mover = self._view, dict[str, list[Character]](), self.cast[0]
        for move in self.placed:
            if move.mover.id == mover.id and move.price.steps:
                mover = replace(mover, at=move.path[-1])
        foes = (c for c in view.visible.characters.values() if opposed(c, mover))
        for foe in sorted(foes, key=lambda foe: inches.distance(mover.at, foe.at)):
            if not is_out(view.rules, foe) and (reach := ranges.shortest(view.rules, mover, foe)):
                found.setdefault(reach, []).append(foe)
        return found


def read(view: PointsView, cast: Sequence[PointsCharacter], given: Move) -> PointsQuote:
    """A typed move, with any action that its words imply. Going partway gives that one up."""
    command = extended(PointsMove, given)
    if not command.to:
        return PointsQuote(view, cast, [], command)
    reading = Reading(view, cast, command.to)
    if reading.action and not command.partway:
        named = None if command.action is None else _listed_action(view.rules, command)
        command = replace(command, action=one_action(named, reading.action))
    return PointsQuote(view, cast, reading.route, command, reading)


def straight_to(
    view: PointsView, cast: Sequence[PointsCharacter], given: Move, goal: FieldThing
) -> PointsQuote:
    """The move that `read` makes of a thing's name."""
    return PointsQuote(view, cast, to_thing(goal), extended(PointsMove, given))


def _has_bearers(view: PointsView) -> bool:
    return any(map(hooks_of(view).bears_zone, view.state.characters.values()))


def action_names(rules: PointsRules) -> Names[str]:
    """The listed actions, to look one up by."""
    return Names((action, action) for action in rules.actions)


def _listed_action(rules: PointsRules, command: PointsMove) -> str | None:
    """The action that a move includes, once its options are seen to make sense."""
    if command.ap is not None:
        in_range(command.ap, "ap", 1, limits.LENGTH)
    if command.action in rules.actions:
        return command.action
    if command.action is not None:
        return action_names(rules).find(selection.typed_name(command.action), "an action")
    if command.amount is not None:
        raise Refusal(f"{code('amount')} sets an action's included steps. Add {code('action:')}.")
    return None


def _meaning(route: InchRoute) -> Iterator[Hashable]:
    for leg, things in route:
        if isinstance(leg, Relative):
            yield leg.how, leg.inches, leg.by, leg.ring, things[0].id, len(things)
            yield from (leg.spots or {}).values()
        else:
            yield leg
