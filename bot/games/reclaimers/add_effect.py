"""/effect add."""

from dataclasses import replace

from bot.encounter.commands import AddEffect
from bot.encounter.effects import bearers_of, put_on, requested_effect
from bot.games.reclaimers.effects import lasts, movement_distance, rule_of
from bot.games.reclaimers.routes import BandLanguage
from bot.games.reclaimers.state import (
    ActiveCondition,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersView,
)
from bot.language.amounts import read_whole
from bot.language.refusal import Refusal
from bot.language.text import code, counted, echo
from bot.rules import bands
from bot.rules.ruleset import Band


def add_effect(draft: ReclaimersDraft, command: AddEffect) -> None:
    """Put an effect on a character, a pack or a side."""
    cast = bearers_of(draft, command)
    effect = _make(draft, requested_effect(draft, command), command)
    put_on(draft, cast, effect, lambda character: _apply(draft, character, effect, command))


def _make(view: ReclaimersView, effect_name: str, command: AddEffect) -> ActiveCondition:
    """The effect that a command describes."""
    effect = ActiveCondition(name=effect_name, turns=command.turns)
    if command.amount is None:
        return effect
    if effect_name in view.rules.effects:
        raise Refusal(f"{effect_name} takes no amount. Leave it out.")
    band = BandLanguage(view.rules, 1.0).band(command.amount)
    if band is not None and band is not Band.IMPOSSIBLE:
        return replace(effect, sets=band)
    try:
        return replace(effect, shift=read_whole(command.amount, "A shift", -4, 4))
    except Refusal:
        far = bands.name_of(view.rules, Band.FAR)
        raise Refusal(
            f"{echo(command.amount)} isn't a change to Movement Distance. Shift it with "
            f"{code('+1')} or {code('-1')} (4 at most), or set it to a band up to {code(far)}."
        ) from None


def _apply(
    view: ReclaimersView,
    character: ReclaimersCharacter,
    effect: ActiveCondition,
    command: AddEffect,
) -> tuple[ReclaimersCharacter, str]:
    """The character with the effect on, and what that means for it."""
    rules, rule = view.rules, rule_of(view.rules, effect.name)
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
