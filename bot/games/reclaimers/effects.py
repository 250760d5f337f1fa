"""What a character's conditions and equipment come to."""

from bot.games.reclaimers.state import ActiveCondition, ReclaimersCharacter
from bot.language.amounts import show_signed
from bot.rules import bands
from bot.rules.ruleset import Band, Condition, Reclaimers

_CUSTOM = Condition()


def rule_of(rules: Reclaimers, effect_name: str) -> Condition:
    """What the ruleset says of an effect. One that it doesn't list is only its own figures."""
    return rules.effects.get(effect_name, _CUSTOM)


def is_out(rules: Reclaimers, character: ReclaimersCharacter) -> bool:
    """No moving and no action."""
    return any(rule_of(rules, effect.name).out for effect in character.effects)


def movement_distance(rules: Reclaimers, character: ReclaimersCharacter) -> Band:
    """From Agility, as equipment and conditions change it."""
    listings = ((effect, rule_of(rules, effect.name)) for effect in character.effects)
    changes = ((r.sets if e.sets is None else e.sets, r.shift + e.shift) for e, r in listings)
    return bands.movement_distance(rules, character.agility, changes)


def farthest(rules: Reclaimers, character: ReclaimersCharacter) -> tuple[Band, str | None]:
    """The most that a character can travel in a turn, and the condition that holds it to that."""
    most, cause = Band.FAR, None
    for effect in character.effects:
        rule = rule_of(rules, effect.name)
        if (limit := Band.NONE if rule.out else rule.at_most) < most:
            most, cause = limit, effect.name
    return most, cause


def travelled(rules: Reclaimers, character: ReclaimersCharacter) -> Band:
    """The band that this turn's moves add up to."""
    return bands.turn_band(rules, character.travel.metres, character.travel.longest)


def penalty(rules: Reclaimers, character: ReclaimersCharacter) -> int:
    """What this turn's moves take from the action, with any ruling."""
    comfortable = movement_distance(rules, character)
    band = travelled(rules, character)
    return bands.ruled_penalty(rules, band, comfortable, character.travel.ruled)


def show_penalty(points: int) -> str:
    """`−2`, or `no penalty`."""
    return f"−{points}" if points else "no penalty"


def describe(rules: Reclaimers, effect: ActiveCondition) -> str:
    """`Jetpack +1`, `Bike Far`."""
    if effect.sets is not None:
        return f"{effect.name} {bands.name_of(rules, effect.sets)}"
    return f"{effect.name} {show_signed(effect.shift)}" if effect.shift else effect.name


def lasts(rules: Reclaimers, effect: ActiveCondition) -> bool:
    """Whether an effect comes along to the next encounter: equipment does, a condition doesn't."""
    rule = rule_of(rules, effect.name)
    return bool(effect.shift or rule.shift) or (effect.sets, rule.sets) != (None, None)


def freedoms(rules: Reclaimers, character: ReclaimersCharacter) -> tuple[float, ...]:
    """Being able to act, and to move at all."""
    return not is_out(rules, character), farthest(rules, character)[0] is not Band.NONE


def defeat_effect(rules: Reclaimers) -> str | None:
    """Defeated, or under house rules without it, the last condition that puts a character out."""
    out = [effect for effect, rule in rules.effects.items() if rule.out]
    return "Defeated" if "Defeated" in out else next(reversed(out), None)
