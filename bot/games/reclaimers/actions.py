"""/act, with its penalties and the 2d6 test."""

import random
from dataclasses import dataclass, replace
from functools import partial

from bot.encounter import rulings, selection
from bot.encounter.commands import Rule
from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.name_rules import label
from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.state import ids
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers import effects, order, prompts
from bot.games.reclaimers.commands import ReclaimersAct
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersDraft, ReclaimersThing, Travel
from bot.games.reclaimers.trips import RangeFinder, Unmeasured
from bot.language.amounts import in_range, show_number, show_signed
from bot.language.text import bold, code, unlabelled
from bot.rules import bands, limits
from bot.rules.ruleset import Band, Reclaimers


@dataclass(frozen=True, slots=True)
class Aim:
    """The penalties on one character's action."""

    moving: int
    ranged: int
    weapon: Band
    apart: Band | None = None
    estimate: bool = False

    @property
    def penalty(self) -> int:
        """The range penalty is added to the movement penalty."""
        return self.moving + self.ranged


def aim(finder: RangeFinder, actor: ReclaimersCharacter, target: ReclaimersThing | None) -> Aim:
    """What an action would take, for having moved and for the target's distance."""
    rules = finder.rules
    moving = effects.penalty(rules, actor) if finder.state.pressured else 0
    if target is None or target.id == actor.id:
        return Aim(moving, 0, actor.weapon)
    chain = finder.chain(actor, target)
    if chain is None:
        raise Unmeasured(actor, target)
    apart = bands.band_of(rules, chain.metres)
    return Aim(
        moving, bands.range_penalty(rules, apart, actor.weapon), actor.weapon, apart, chain.estimate
    )


def _weapon(finder: RangeFinder, text: str) -> Band:
    return bands.band_of(finder.rules, finder.language.read_length(text))


def act(draft: ReclaimersDraft, command: ReclaimersAct) -> None:
    """Take an action, which ends the turn."""
    cast = order.able(draft, selection.own(draft, command))
    finder = RangeFinder(draft)
    what = label(unlabelled(command.what), "action")
    draft.words(command.say, "narration")
    if command.bonus is not None:
        in_range(command.bonus, "The bonus", -limits.SPEED, limits.SPEED)
    if command.range is not None:
        cast = [replace(character, weapon=_weapon(finder, command.range)) for character in cast]
    named = selection.things(draft, command.target) if command.target else []
    dice, targeted = random.Random(draft.context.seed), []
    for part in by_secrecy(cast):
        alike: dict[tuple[Aim, int | None], list[ReclaimersCharacter]] = {}
        targets: dict[int | None, ReclaimersThing | None] = {}
        for actor in part:
            target = (
                (named[0] if len(named) == 1 else finder.nearest(actor, named)) if named else None
            )
            try:
                aimed = aim(finder, actor, target)
            except Unmeasured as gap:
                raise prompts.how_far(finder, gap, replace(command, character=ids(cast))) from None
            targets[target.id if target else None] = target
            alike.setdefault((aimed, target.id if target else None), []).append(actor)
        for (aimed, key), actors in alike.items():
            _resolve(draft, actors, what, targets[key], aimed, command.bonus, dice)
        targeted += [
            thing.id for thing in targets.values() if isinstance(thing, ReclaimersCharacter)
        ]
    draft.narrate(cast, command.say)
    if draft.state.pressured:
        order.take_turn(draft, cast)
        order.finish(draft, cast, tuple(targeted))


def _resolve(
    draft: ReclaimersDraft,
    actors: list[ReclaimersCharacter],
    what: str,
    target: ReclaimersThing | None,
    aimed: Aim,
    bonus: int | None,
    dice: random.Random,
) -> None:
    rules, secret = draft.rules, actors[0].hidden
    # The penalty for range would tell the table where a hidden target stands.
    veiled = is_hidden(target) and not secret
    on = f" on {name(target)}" if target and not veiled else ""
    shown = aimed.moving if veiled else aimed.penalty
    cost = ("at " if shown else "") + bold(effects.show_penalty(shown))
    draft.tell(f"{group(actors)} {verb(actors, 'acts')}: {what}{on}, {cost}.")
    if veiled and target:
        whole = bold(effects.show_penalty(aimed.penalty))
        draft.tell(f"With the range to the hidden {name(target)}: {whole}.")
    for text in _working(rules, actors[0], aimed):
        draft.tell(text, secret=secret or veiled)
    if bonus is not None:
        draft.tell(odds(rules, bonus, aimed.penalty), secret=secret or veiled)
    for actor in actors:
        outcome = ""
        if bonus is not None:
            outcome, rolled = _roll(rules, dice, bonus, aimed.penalty)
            who = f"{name(actor)} rolls" if len(actors) > 1 else "Rolls"
            draft.tell(f"{who} {rolled}: {bold(outcome.capitalize())}.", secret=secret or veiled)
        result = effects.show_penalty(shown) + (f", {outcome}" if outcome and not veiled else "")
        acted = replace(actor, tally=replace(actor.tally, actions=actor.tally.actions + 1))
        if draft.state.pressured:
            draft.put(replace(acted, deeds=with_deed(actor, f"acted: {what}{on} ({result})")))
        else:
            draft.put(replace(acted, deeds=(), travel=Travel()))
        draft.events.append(
            Acted(character=actor.id, action=what, target=target.id if target else None)
        )


def _working(rules: Reclaimers, actor: ReclaimersCharacter, aimed: Aim) -> list[str]:
    parts = []
    if aimed.moving:
        moved = bands.name_of(rules, effects.travelled(rules, actor))
        parts.append(
            f"−{aimed.moving} {'by ruling' if actor.travel.ruled else f'for moving {moved}'}"
        )
    if aimed.apart is not None and aimed.apart > Band.REACH:
        apart, weapon = bands.name_of(rules, aimed.apart), bands.name_of(rules, aimed.weapon)
        where = f"the target is {'≈ ' if aimed.estimate else ''}{apart}"
        parts.append(
            f"−{aimed.ranged} for range: {where}, the weapon {weapon}"
            if aimed.ranged
            else f"{where}, within range"
        )
        if aimed.weapon is Band.REACH:
            parts.append(f"a ranged weapon needs {code('range:')}")
    text = " · ".join(parts)
    return [f"{text[:1].upper()}{text[1:]}."] if text else []


def odds(rules: Reclaimers, bonus: int, penalty: int) -> str:
    """`Bonus +4 with −3 needs 9 on the dice: 10 in 36, 28%.`"""
    needed, good = bands.needed(rules, bonus - penalty), bands.chances(rules, bonus - penalty)
    if needed > 12:
        needs = "needs double 6"
    else:
        needs = f"needs {needed} on the dice" if needed > 2 else "fails only on double 1"
    with_penalty = f" with −{penalty}" if penalty else ""
    chance = f"{good} in {bands.ROLLS}, {good / bands.ROLLS:.0%}"
    return f"Bonus {show_signed(bonus)}{with_penalty} {needs}: {chance}."


def _roll(rules: Reclaimers, dice: random.Random, bonus: int, penalty: int) -> tuple[str, str]:
    """The outcome, and `2 + 1 = 3, bonus +4, penalty −3, total 4 against 10`."""
    roll = bands.roll(dice)
    outcome = "success" if bands.succeeds(rules, roll, bonus - penalty) else "failure"
    parts = [f"{roll[0]} + {roll[1]} = {sum(roll)}"]
    if roll in {(1, 1), (6, 6)}:
        parts.append(f"double {roll[0]} (always a {outcome})")
    parts += [f"bonus {show_signed(bonus)}", *([f"penalty −{penalty}"] if penalty else [])]
    parts.append(f"total {show_number(sum(roll) + bonus - penalty)} against {rules.test.target}")
    return outcome, ", ".join(parts)


def rule(draft: ReclaimersDraft, command: Rule) -> None:
    """Set the penalty of the last move, or only log a ruling."""
    rulings.rule(draft, command, partial(_set_penalty, draft))


def _set_penalty(draft: ReclaimersDraft, cast: list[ReclaimersCharacter], cost: int) -> None:
    """`2` and `-2` both mean −2."""
    points = in_range(abs(cost), "The penalty", 0, limits.SPEED)
    for character in (c for c in cast if effects.penalty(draft.rules, c) != points):
        unruled = replace(character, travel=replace(character.travel, ruled=0))
        ruled = points - effects.penalty(draft.rules, unruled)
        draft.put(replace(character, travel=replace(character.travel, ruled=ruled)))
    cost_text = effects.show_penalty(points) + (" to the action" if points else "")
    draft.tell_of(cast, lambda part: f"The Host rules on {group(part)}'s move: {bold(cost_text)}.")
