"""An action in words, its 2d6 test, and what success leaves open."""

from random import Random

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import ids
from bot.encounter.wording import name, roll, verb
from bot.games.reclaimers import openings
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.aiming.modifiers import Aim, show_causes, show_total
from bot.games.reclaimers.aiming.weapons import Weapon
from bot.games.reclaimers.commands import SHOVE, Roll
from bot.games.reclaimers.state import Opening, ReclaimersCharacter, ReclaimersDraft
from bot.language.amounts import in_range, show_number, show_signed
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import bold, capitalised, code, fold
from bot.parts.graph.ranges import Ranges
from bot.rules import bands, limits
from bot.rules.band_ruleset import Band, Reclaimers


def checked(points: int | None, what: str) -> int | None:
    """A bonus or a modifier that is within the limit."""
    return None if points is None else in_range(points, what, -limits.SPEED, limits.SPEED)


def is_veiled(aimed: Aim) -> bool:
    """Whether the table sees the actor, but must learn nothing of the target."""
    return is_hidden(aimed.target) and not aimed.actor.hidden


def tell(
    draft: ReclaimersDraft, aimed: Aim, action: str, does: str, *, news: bool = False
) -> tuple[str, str]:
    """Say an action with its modifiers. Returns what was done and its price, as the table reads."""
    actor, target, veiled = aimed.actor, aimed.target, is_veiled(aimed)
    what = f"{action} on {name(target)}" if target and not veiled else action
    shown = aimed.own if veiled else aimed.parts
    cost = ("at " if shown else "") + bold(show_total(shown)) + show_causes(shown)
    draft.tell(f"{name(actor, stress=True)} {does}: {what}, {cost}.", news=news)
    if veiled and target:
        draft.tell(f"With the range to the hidden {name(target)}: {bold(show_total(aimed.parts))}.")
    ranges, secret = draft.derived(Ranges), actor.hidden or veiled
    said = len(aimed.parts) == len(shown) == 1  # a lone cause is in the sentence
    working, assumed = [] if said else [*map(str, aimed.parts)], ""
    if aimed.span and ranges.band(aimed.span) is not Band.REACH:
        assumed = _assumed(draft.rules, aimed.weapon, action)
        if aimed.in_range:
            working.append(f"the target is {ranges.show(aimed.span)}, within range")
    if text := LABEL_BREAK.join(working):
        draft.explain(f"{capitalised(text)}.", secret=secret)
    if assumed:
        draft.tell(assumed, secret=secret)
    return what, show_total(shown)


def _assumed(rules: Reclaimers, weapon: Weapon, action: str) -> str:
    """What is taken for granted of a weapon that is used from afar."""
    if weapon.source != "last":
        return ""
    if weapon.range is Band.REACH:
        return f"A ranged weapon needs {code('range:')}."
    if action == weapons.ATTACK:
        return ""
    last = bands.name_of(rules, weapon.range)
    return f"{action} takes the last range given, {last}; {code('range:')} changes it."


def _odds(rules: Reclaimers, points: int) -> str:
    """`The roll needs 9 on the dice (28%).`"""
    needed, chance = bands.needed(rules, points), bands.chances(rules, points) / bands.ROLLS
    if needed > 12:
        needs = "needs double 6"
    else:
        needs = f"needs {needed} on the dice" if needed > 2 else "fails only on double 1"
    return f"The roll {needs} ({chance:.0%})."


def _throw(
    draft: ReclaimersDraft,
    bonus: int,
    modifier: int,
    dice: Random,
    *,
    secret: bool,
    who: str = "Rolls",
    news: bool = False,
) -> bool:
    """Give the odds, and `Rolls 2 + 1 = 3, bonus +4, penalty −3, total 4 against 10: Failure.`"""
    rules, faces = draft.rules, bands.roll(dice)
    success = bands.succeeds(rules, faces, bonus + modifier)
    outcome = "success" if success else "failure"
    parts = [f"{faces[0]} + {faces[1]} = {sum(faces)}"]
    if faces in {(1, 1), (6, 6)}:
        parts.append(f"double {faces[0]} (always a {outcome})")
    parts.append(f"bonus {show_signed(bonus)}")
    if modifier:
        parts.append(f"{'penalty' if modifier < 0 else 'modifier'} {show_signed(modifier)}")
    parts.append(f"total {show_number(sum(faces) + bonus + modifier)} against {rules.test.target}")
    draft.tell(_odds(rules, bonus + modifier), secret=secret)
    verdict = bold(outcome.capitalize())
    draft.tell(f"{who} {', '.join(parts)}: {verdict}.", secret=secret, news=news)
    return success


def test(draft: ReclaimersDraft, aimed: Aim, action: str, bonus: int, dice: Random) -> bool:
    """Roll an action as it is taken, and keep its bonus."""
    remember(draft, aimed.actor, action, bonus=bonus)
    secret = aimed.actor.hidden or is_veiled(aimed)
    return _throw(draft, bonus, aimed.total, dice, secret=secret)


def offer(draft: ReclaimersDraft, aimed: Aim, action: str, struck: tuple[int, ...]) -> None:
    """Keep a test that nobody has rolled, for the Roll button."""
    if not is_veiled(aimed):
        turn = draft.state.turn_number
        opening = Opening(
            kind="roll", turn=turn, targets=struck, action=action, modifier=aimed.total
        )
        openings.give(draft, [aimed.actor], opening)


def land(
    draft: ReclaimersDraft,
    actor: ReclaimersCharacter,
    action: str,
    struck: list[ReclaimersCharacter],
    *,
    sure: bool,
) -> None:
    """Offer Avoid to those whom an attack hit or may have hit; after a Shove, where to."""
    struck, turn = [c for c in struck if not c.hidden], draft.state.turn_number
    if actor.hidden or not struck:
        return
    if fold(action) == fold(SHOVE):
        openings.give(draft, [actor], Opening(kind="shove", turn=turn, targets=ids(struck)))
        return
    able = [
        c for c in struck if c.side != "bystanders" and not openings.stops_reacting(draft.rules, c)
    ]
    openings.give(draft, able, Opening(kind="avoid", turn=turn, targets=(actor.id,)))
    if able and sure:
        draft.tell(f"{roll(able)} {verb(able, 'is', 'are')} hit, and may {openings.AVOID}.")


def roll_later(draft: ReclaimersDraft, command: Roll) -> None:
    """Roll a test that was taken without dice, with the modifiers that it had."""
    cast, opening = openings.taker(draft, "roll")
    action, dice = opening.action or "", Random(draft.context.seed)
    bonus = checked(command.bonus, "The bonus")
    if bonus is None and (bonus := weapons.skill_of(cast[0], action).bonus) is None:
        raise Refusal(f"I don't know the bonus for {action}. Tap {bold('Roll')} again to give it.")
    openings.close(draft, cast, opening)
    struck = draft.state.still_here(opening.targets)
    for actor in draft.current(cast):
        remember(draft, actor, action, bonus=bonus)
        who = f"{name(actor, stress=True)}'s {action} rolls"
        hit = _throw(draft, bonus, opening.modifier, dice, secret=actor.hidden, who=who, news=True)
        if fold(action) == fold(SHOVE):
            if not hit:
                openings.close(draft, [actor], openings.held(draft, actor, "shove"))
        elif hit:
            unhurt = [c for c in draft.current(struck) if openings.held(draft, c, "avoid")]
            land(draft, actor, action, unhurt, sure=True)
        else:
            for each in draft.current(struck):
                openings.close(draft, [each], openings.held(draft, each, "avoid", [actor.id]))


def remember(
    draft: ReclaimersDraft,
    actor: ReclaimersCharacter,
    action: str,
    band: Band | None = None,
    bonus: int | None = None,
) -> None:
    """Keep a range or a bonus for a character, and for packmates who have been told no other."""
    mates = (
        c
        for c in draft.state.characters.values()
        if c.id == actor.id
        or (
            actor.pack
            and (c.pack, c.hidden, c.owner) == (actor.pack, actor.hidden, actor.owner)
            and weapons.skill_of(c, action) == weapons.skill_of(actor, action)
        )
    )
    draft.put(*(weapons.remembering(c, action, band, bonus) for c in mates))
