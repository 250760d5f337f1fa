"""The moves that any game offers as buttons and entries, each priced by a quote."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.encounter.commands import Move
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut, spare
from bot.encounter.state import Character, Thing, ids, is_out
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.play.asking.completion import likely_places
from bot.play.controls import slots
from bot.play.controls.taps import Priced, Proposal

_MOVES_PRICED = 60  # a pack's entry prices a move for each member, so it gets fewer entries
TO, AWAY = "to", "away"


def propose(
    view: EncounterView,
    cast: Sequence[Character],
    title: str,
    to: str | Thing,
    *,
    safely: bool = False,
    with_: int = 0,
) -> Proposal | None:
    """A move with its title and its price, unless it goes nowhere or is refused.

    With `safely`, the same move held back from what it would lose, if it would lose anything.
    """
    game = game_of(view)
    options: Any = {**game.controls.move_options, **({"with_": (with_,)} if with_ else {})}
    move = Move(to=to if isinstance(to, str) else to.name, character=ids(cast), options=options)
    try:
        if isinstance(to, str):
            quote = game.budget.quote(view, list(cast), move)
        else:
            quote = game.budget.quote_to(view, list(cast), move, to)
        if not (price := quote.brief()):
            return None
        if not safely:
            return Proposal(move, (title, *price), quote.figures, aside=quote.changes())
        guard = quote.safeguard()
    except Refusal:
        return None
    return propose(view, cast, f"{title} {guard}", f"{move.to} {guard}") if guard else None


class Go(Priced):
    """Goes to something, perhaps with a passenger."""

    passenger: int = 0

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        taken = view.visible.characters.get(self.passenger)
        if target is None or (self.passenger and not taken):
            return None
        title = f"Take {taken.name} to {target.name}" if taken else target.name
        return propose(view, cast, title, target, with_=self.passenger)


class Land(Priced):
    """Comes down to the ground."""

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        return propose(view, cast, "Land", "land")


class Intend(Priced):
    """Goes to something, away from it, or by one of the game's tactics."""

    tactic: str = TO
    safely: bool = False

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        if target is None:
            return None
        if self.tactic == TO:
            return propose(view, cast, f"Go to {target.name}", target, safely=self.safely)
        if self.tactic == AWAY:
            away = f"Away from {target.name}"
            move = propose(view, cast, away, away, safely=self.safely)
            # A retreat has no goal to fall short of, so its label gives only the price.
            return move and move._replace(label=move.label[:2])
        for tactic in game_of(view).phrasing.tactics(view, cast, target):
            if tactic.key == self.tactic:
                return propose(view, cast, tactic.label, tactic.to, safely=self.safely)
        return None


def offers(
    view: EncounterView,
    cast: Sequence[Character],
    control: Priced[Any, Any, Any, Any],
    targets: Iterable[Thing | None] = (None,),
) -> Iterator[Shortcut]:
    """A control for each target that it can be played on, priced only when it is reached."""
    return filter(None, (control.offer(view, list(cast), target) for target in targets))


def intentions(view: EncounterView, cast: list[Character], target: Thing) -> Iterator[Shortcut]:
    """Every move that has a target in mind."""
    own = [tactic.key for tactic in game_of(view).phrasing.tactics(view, cast, target)]
    for key in (TO, *own, AWAY):
        yield from with_safe_twins(view, cast, Intend(tactic=key), [target])


def with_safe_twins(
    view: EncounterView, cast: Sequence[Character], plain: Intend, targets: Iterable[Thing]
) -> Iterator[Shortcut]:
    """A move for each target, and its safe twin if it would lose something."""
    for target in targets:
        for offered in offers(view, cast, plain, [target]):
            yield offered
            if offered.aside:
                yield from offers(view, cast, replace(plain, safely=True), [target])


def destinations(
    view: EncounterView,
    cast: Sequence[Character],
    foes: Sequence[Character],
    own: Iterable[Shortcut],
    places: int = 1,
) -> Iterator[Shortcut]:
    """Go to…: where they last went, these foes, the space's `own`, some `places`, and the rest."""
    aim, first = view.thing(slots.aim_of(cast)), list[Thing](foes)
    gone = isinstance(aim, Character) and (aim.hidden or is_out(view.rules, aim))
    if aim and not gone and aim.id not in ids([*foes, *cast]):
        first.insert(0, aim)
    yield from offers(view, cast, Go(), first)
    yield from own
    shown, apart = {each.id for each in first}, partial(game_of(view).space.apart, view, cast[0])
    unseen = (each for each in likely_places(view) if each.id not in shown and apart(each))
    near = sorted(unseen, key=apart)[:places]
    yield from offers(view, cast, Go(), near[:-1])
    yield from spare(offers(view, cast, Go(), near[-1:]))  # a card ends with its first spare entry
    shown |= {each.id for each in near}
    others = [each for each in slots.around(view, cast) if each.id not in shown]
    rest = slots.packs_first(view, [*first, *others])[len(first) :]
    room = max(3, _MOVES_PRICED // len(cast)) - len(near[-1:])
    yield from spare(offers(view, cast, Go(), rest[:room]))
