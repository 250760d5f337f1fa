"""Reclaimers: what a character's conditions and equipment come to, and putting one on."""

from dataclasses import replace

from bot.encounter.commands import AddEffect
from bot.encounter.state import Character, Effect
from bot.encounter.table import Table
from bot.language.amounts import read_whole, show_signed
from bot.language.band_routes import BandLanguage
from bot.language.refusal import Refusal
from bot.language.text import code, counted, echo
from bot.rules import bands
from bot.rules.ruleset import Band, Condition, Reclaimers

_CUSTOM = Condition()


def rule_of(rules: Reclaimers, effect_name: str) -> Condition:
    """What the ruleset says of an effect. One that it doesn't list is only its own figures."""
    return rules.effects.get(effect_name, _CUSTOM)


def is_out(rules: Reclaimers, character: Character) -> bool:
    """No moving and no action."""
    return any(rule_of(rules, effect.name).out for effect in character.effects)


def movement_distance(rules: Reclaimers, character: Character) -> Band:
    """From Agility, or from the newest effect that sets it; then every shift."""
    comfortable, shift = rules.agility[character.agility], 0
    for effect in character.effects:
        rule = rule_of(rules, effect.name)
        sets = rule.sets if effect.sets is None else effect.sets
        comfortable = comfortable if sets is None else sets
        shift += rule.shift + effect.shift
    return bands.shifted(comfortable, shift)


def farthest(rules: Reclaimers, character: Character) -> tuple[Band, str | None]:
    """The most that a character can travel in a turn, and the condition that holds it to that."""
    most, cause = Band.FAR, None
    for effect in character.effects:
        rule = rule_of(rules, effect.name)
        if (limit := Band.NONE if rule.out else rule.at_most) < most:
            most, cause = limit, effect.name
    return most, cause


def travelled(rules: Reclaimers, character: Character) -> Band:
    """The band that this turn's moves add up to."""
    return bands.turn_band(rules, character.travel.metres, character.travel.longest)


def penalty(rules: Reclaimers, character: Character) -> int:
    """What this turn's moves take from the action, with any ruling."""
    comfortable = movement_distance(rules, character)
    earned = bands.movement_penalty(rules, travelled(rules, character), comfortable)
    return max(0, earned + character.travel.ruled)


def show_penalty(points: int) -> str:
    """`−2`, or `no penalty`."""
    return f"−{points}" if points else "no penalty"


def describe(rules: Reclaimers, effect: Effect) -> str:
    """`Jetpack +1`, `Bike Far`."""
    if effect.sets is not None:
        return f"{effect.name} {bands.name_of(rules, effect.sets)}"
    return f"{effect.name} {show_signed(effect.shift)}" if effect.shift else effect.name


def lasts(rules: Reclaimers, effect: Effect) -> bool:
    """Whether an effect comes along to the next encounter: equipment does, a condition doesn't."""
    rule = rule_of(rules, effect.name)
    return bool(effect.shift or rule.shift) or (effect.sets, rule.sets) != (None, None)


def make(table: Table[Reclaimers], effect_name: str, command: AddEffect) -> Effect:
    """The effect that a command describes."""
    effect = Effect(name=effect_name, turns=command.turns)
    if command.amount is None:
        return effect
    if effect_name in table.rules.effects:
        raise Refusal(f"{effect_name} takes no amount. Leave it out.")
    band = BandLanguage(table.rules, 1.0).band(command.amount)
    if band is not None and band is not Band.IMPOSSIBLE:
        return replace(effect, sets=band)
    try:
        return replace(effect, shift=read_whole(command.amount, "A shift", -4, 4))
    except Refusal:
        far = bands.name_of(table.rules, Band.FAR)
        raise Refusal(
            f"{echo(command.amount)} isn't a change to Movement Distance. Shift it with "
            f"{code('+1')} or {code('-1')} (4 at most), or set it to a band up to {code(far)}."
        ) from None


def apply(
    table: Table[Reclaimers], character: Character, effect: Effect, command: AddEffect
) -> tuple[Character, str]:
    """The character with the effect on, and what that means for it."""
    rules, rule = table.rules, rule_of(table.rules, effect.name)
    kept = tuple(old for old in character.effects if old.name != effect.name)
    changed = replace(character, effects=(*kept, effect))
    if rule.out:
        meaning = "no moving and no action."
    elif rule.at_most is Band.NONE:
        meaning = "no moving."
    elif rule.at_most is not Band.IMPOSSIBLE:
        meaning = f"moves at most {bands.name_of(rules, rule.at_most)}."
    elif lasts(rules, effect):
        meaning = (
            f"Movement Distance is now {bands.name_of(rules, movement_distance(rules, changed))}."
        )
    else:
        meaning = "a label only."
    return changed, meaning + (f" Lasts {counted(command.turns, 'turn')}." if command.turns else "")
