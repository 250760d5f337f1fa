"""Reclaimers: /act, with its penalties and the 2d6 test."""

import random
from dataclasses import dataclass, replace

from bot.encounter import choosing
from bot.encounter.commands import Act
from bot.encounter.naming import label
from bot.encounter.reclaimers import detours, effects, order
from bot.encounter.reclaimers.trips import Scout, Unmeasured
from bot.encounter.state import Character, Thing, Travel
from bot.encounter.table import Table, by_secrecy, group, is_hidden, name, verb, with_deed
from bot.language.amounts import in_range, show_signed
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


def aim(scout: Scout, actor: Character, target: Thing | None) -> Aim:
    """What an action would take, for having moved and for the target's distance."""
    rules = scout.rules
    moving = effects.penalty(rules, actor) if scout.state.pressured else 0
    if target is None or target.id == actor.id:
        return Aim(moving, 0, actor.weapon)
    chain = scout.chain(actor, target)
    if chain is None:
        raise Unmeasured(actor, target)
    apart = bands.band_of(rules, chain.metres)
    return Aim(
        moving, bands.range_penalty(rules, apart, actor.weapon), actor.weapon, apart, chain.estimate
    )


def _weapon(scout: Scout, text: str) -> Band:
    return bands.band_of(scout.rules, scout.language.read_length(text))


def act(table: Table[Reclaimers], command: Act) -> None:
    """Take an action, which ends the turn."""
    cast = order.able(table, choosing.own(table, command, order.may_act))
    scout = Scout(table)
    what = label(unlabelled(command.what), "action")
    table.words(command.say, "narration")
    if command.bonus is not None:
        in_range(command.bonus, "The bonus", -limits.SPEED, limits.SPEED)
    if command.range is not None:
        cast = [replace(character, weapon=_weapon(scout, command.range)) for character in cast]
    named = choosing.things(table, command.target) if command.target else []
    dice, targeted = random.Random(table.context.seed), []
    for part in by_secrecy(cast):
        alike: dict[tuple[Aim, int | None], list[Character]] = {}
        targets: dict[int | None, Thing | None] = {}
        for actor in part:
            target = (
                (named[0] if len(named) == 1 else scout.nearest(actor, named)) if named else None
            )
            try:
                aimed = aim(scout, actor, target)
            except Unmeasured as gap:
                raise detours.how_far(
                    scout, gap, replace(command, character=choosing.ids(cast))
                ) from None
            targets[target.id if target else None] = target
            alike.setdefault((aimed, target.id if target else None), []).append(actor)
        for (aimed, key), actors in alike.items():
            _resolve(table, actors, what, targets[key], aimed, command.bonus, dice)
        targeted += [thing.id for thing in targets.values() if isinstance(thing, Character)]
    table.narrate(cast, command.say)
    if table.state.pressured:
        order.take_turn(table, cast)
        order.finish(table, cast, tuple(targeted))


def _resolve(
    table: Table[Reclaimers],
    actors: list[Character],
    what: str,
    target: Thing | None,
    aimed: Aim,
    bonus: int | None,
    dice: random.Random,
) -> None:
    rules, secret = table.rules, actors[0].hidden
    # The penalty for range would tell the table where a hidden target stands.
    veiled = is_hidden(target) and not secret
    on = f" on {name(target)}" if target and not veiled else ""
    shown = aimed.moving if veiled else aimed.penalty
    cost = "at " * bool(shown) + bold(effects.show_penalty(shown))
    table.tell(f"{group(actors)} {verb(actors, 'acts')}: {what}{on}, {cost}.")
    if veiled and target:
        whole = bold(effects.show_penalty(aimed.penalty))
        table.tell(f"With the range to the hidden {name(target)}: {whole}.")
    for text in _working(rules, actors[0], aimed):
        table.tell(text, secret=secret or veiled)
    if bonus is not None:
        table.tell(odds(rules, bonus, aimed.penalty), secret=secret or veiled)
    for actor in actors:
        outcome = ""
        if bonus is not None:
            outcome, rolled = _roll(rules, dice, bonus - aimed.penalty)
            who = f"{name(actor)} rolls" if len(actors) > 1 else "Rolls"
            table.tell(f"{who} {rolled}: {bold(outcome.capitalize())}.", secret=secret or veiled)
        result = effects.show_penalty(shown) + f", {outcome}" * bool(outcome and not veiled)
        acted = replace(actor, tally=replace(actor.tally, actions=actor.tally.actions + 1))
        if table.state.pressured:
            table.put(replace(acted, deeds=with_deed(actor, f"acted: {what}{on} ({result})")))
        else:
            table.put(replace(acted, deeds=(), travel=Travel()))


def _working(rules: Reclaimers, actor: Character, aimed: Aim) -> list[str]:
    parts = []
    if aimed.moving:
        moved = bands.name_of(rules, effects.travelled(rules, actor))
        parts.append(
            f"−{aimed.moving} {'by ruling' if actor.travel.ruled else f'for moving {moved}'}"
        )
    if aimed.apart is not None and aimed.apart > Band.REACH:
        apart, weapon = bands.name_of(rules, aimed.apart), bands.name_of(rules, aimed.weapon)
        where = f"the target is {'≈ ' * aimed.estimate}{apart}"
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
    needed, good = rules.test.target - bonus + penalty, bands.chances(rules, bonus - penalty)
    if needed > 12:
        needs = "needs double 6"
    else:
        needs = f"needs {needed} on the dice" if needed > 2 else "fails only on double 1"
    with_penalty = f" with −{penalty}" * bool(penalty)
    chance = f"{good} in {bands.ROLLS}, {good / bands.ROLLS:.0%}"
    return f"Bonus {show_signed(bonus)}{with_penalty} {needs}: {chance}."


def _roll(rules: Reclaimers, dice: random.Random, modifier: int) -> tuple[str, str]:
    roll = (dice.randint(1, 6), dice.randint(1, 6))
    outcome = "success" if bands.succeeds(rules, roll, modifier) else "failure"
    double = f", double {roll[0]}" * (roll in {(1, 1), (6, 6)})
    return outcome, f"{roll[0]} + {roll[1]} = {sum(roll)}{double}"


def rule(table: Table[Reclaimers], cast: list[Character], cost: int) -> None:
    """Set the penalty of the last move. `2` and `-2` both mean −2."""
    points = in_range(abs(cost), "The penalty", 0, limits.SPEED)
    for character in cast:
        unruled = replace(character, travel=replace(character.travel, ruled=0))
        ruled = points - effects.penalty(table.rules, unruled)
        table.put(replace(character, travel=replace(character.travel, ruled=ruled)))
    cost_text = effects.show_penalty(points) + " to the action" * bool(points)
    table.tell_of(cast, lambda part: f"The Host rules on {group(part)}'s move: {bold(cost_text)}.")
