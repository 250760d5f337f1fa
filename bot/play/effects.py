"""/effect add and /effect remove."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from operator import lt

from bot.encounter.commands import AddEffect, RemoveEffect, Track
from bot.encounter.draft import Draft
from bot.encounter.prompts import Choice, Option
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.types import C
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Character, Effect, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, name
from bot.language.amounts import in_range
from bot.language.labels import unlabelled
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, fold, listed
from bot.play import counters
from bot.play.names import groups, name_rules, selection
from bot.rules import limits

# A shorter word is more likely a label of its own than the start of a listed effect.
_SHORTEST_ABBREVIATION = 4
_MEANS_DEFEATED = re.compile(
    r"dead|death|die[sd]?|dying|down(?:ed)?|kill(?:ed)?|slain|destroyed|fallen|out"
    r"|k\.?o\.?(?:'?e?d)?|knocked[ -]?out|[💀☠]\ufe0f?"
)
_MEANS_WEAR = re.compile(r"wear|damage|dmg")


def bearers_of(view: EncounterView[C], command: AddEffect | RemoveEffect) -> list[C]:
    """Players change their own side; the Host anyone."""
    who, everyone = command.character, view.visible.characters.values()
    if who is None:
        return selection.default(view, command)
    cast = groups.several(view, who, fallen=isinstance(command, RemoveEffect))
    sides = {character.side for character in everyone if view.is_mine(character)}
    if not view.context.host and any(character.side not in sides for character in cast):
        way = "Ask the Host." if sides else f"{code('/join')} first."
        raise Refusal(f"Players change effects only on their own side. {way}")
    return cast


def _listed_names(view: EncounterView) -> dict[str, str]:
    """Each listed effect by its name and by its other names."""
    effects = view.rules.effect_names.items()
    return {other: name for name, others in effects for other in (*others, name)}


def requested_effect(view: EncounterView, command: AddEffect, *, whole: bool = False) -> str:
    """The name of the effect that a command means, once its `turns` are seen to make sense.

    A `whole` name, such as an area's, is never taken for the start of a listed one.
    """
    if command.turns is not None:
        in_range(command.turns, "turns", 1, limits.FIGURE)
    typed, known = name_rules.label(unlabelled(command.name), "effect's name"), _listed_names(view)
    if exact := Names(known.items()).whole(typed):
        return exact
    begun = {name for other, name in known.items() if fold(other).startswith(fold(typed))}
    if not whole and len(begun) == 1 and len(typed) >= _SHORTEST_ABBREVIATION:
        return begun.pop()
    if not command.as_typed and command.amount and counters.is_change(command.amount):
        _offer_counter(view, command, typed)
    defeat = view.rules.defeat_effect
    if defeat and not command.as_typed and _MEANS_DEFEATED.fullmatch(fold(typed)):
        raise Choice(
            f"{echo(typed)} would be only a label, and they would fight on. Do you mean {defeat}?",
            [
                Option(label=defeat, command=replace(command, name=defeat, amount=None)),
                Option(label="Only a label", command=replace(command, as_typed=True)),
            ],
        )
    shown = view.state.public()
    in_play = [effect for character in shown.characters.values() for effect in character.effects]
    in_play += [area.effect for area in shown.areas.values() if area.effect]
    return next((effect.name for effect in in_play if fold(effect.name) == fold(typed)), typed)


def _offer_counter(view: EncounterView, command: AddEffect, typed: str) -> None:
    """`Endurance -14` as an effect would shorten every step by 14."""
    counter, amount = counters.meant_by(view, typed), command.amount or ""
    if counter is None and _MEANS_WEAR.fullmatch(fold(typed)):
        counter = next(iter(view.rules.listed_counters), None)
        amount = f"-{amount.lstrip('+-−= ')}"
    if counter:
        track = Track(name=counter, amount=amount, character=command.character)
        raise Choice(
            f"{counter} is a counter, which {code('/track')} changes. As an effect, that amount "
            "would change how far a move goes.",
            [
                Option(label="Change the counter", command=track),
                Option(label="Add it as an effect", command=replace(command, as_typed=True)),
            ],
        )


def _change(draft: Draft, old: Character, new: Character) -> None:
    """Nobody spoils another's play."""
    before, after = (
        game_of(draft).effects.freedoms(draft.rules, character) for character in (old, new)
    )
    if not draft.context.host and not draft.is_mine(old) and any(map(lt, after, before)):
        raise Refusal(
            f"That would keep {name(old)} from moving or acting, so only its player or a Host may "
            "do it. Ask one of them."
        )
    draft.put(new)


def put_on(
    draft: Draft, cast: list[C], effect: Effect, apply: Callable[[C], tuple[C, str]]
) -> None:
    """Put an effect on. `apply` gives a character with it, and what that means for it."""
    alike: dict[str, list[Character]] = {}
    for character in cast:
        changed, meaning = apply(character)
        if len(changed.effects) > limits.EFFECTS:
            raise Refusal(
                f"{name(character)} has {limits.EFFECTS} effects, which is the limit. "
                f"{code('/effect remove')} makes room."
            )
        _change(draft, character, changed)
        alike.setdefault(meaning, []).append(changed)
    described = game_of(draft).effects.describe(draft.rules, effect)
    for meaning, bearers in alike.items():
        for part in by_secrecy(bearers):
            headline = f"{bold(described)} on {group(part, stress=False)}"
            draft.tell(f"{headline}: {meaning}")
            draft.spread(draft.line(f"{headline}."))
    tell_near_miss(draft, cast, effect.name, draft.rules.effect_names)
    if draft.state.pressured and ids(cast) == ids(draft.state.up):
        draft.movers = ids(cast)


def tell_near_miss(draft: Draft, cast: list[C], typed: str, listing: Collection[str]) -> None:
    """Say so if a name that is only a label looks like a listed one, mistyped."""
    known = {} if typed in listing else {fold(each): each for each in listing}
    for near in difflib.get_close_matches(fold(typed), known, n=1, cutoff=0.75):
        text = f"If you meant {known[near]}, {code('/undo')} and pick it from the list."
        draft.tell(text, secret=all(character.hidden for character in cast))


def bearing(character: C, effect: Effect, *, instead_of: Collection[str] = ()) -> C:
    """A character with an effect, which takes the place of any of the same name."""
    ended = {effect.name, *instead_of}
    kept = (old for old in character.effects if old.name not in ended)
    return replace(character, effects=(*kept, effect))


def add(draft: Draft, command: AddEffect) -> None:
    """Put an effect on a character, a pack or a side."""
    cast, effects = bearers_of(draft, command), game_of(draft).effects
    effect = effects.make(draft, requested_effect(draft, command), command)
    put_on(draft, cast, effect, lambda character: effects.apply(draft, character, effect, command))


def remove(draft: Draft, command: RemoveEffect) -> None:
    """Take an effect off."""
    cast, typed = bearers_of(draft, command), selection.typed_name(command.name)
    borne = {effect.name: effect.name for character in cast for effect in character.effects}
    others = {other: name for other, name in _listed_names(draft).items() if name in borne}
    try:
        effect_name = Names(others.items()).whole(typed) or Names(borne.items()).find(typed)
    except UnknownName:
        has = f"There is {listed(borne)}." if borne else "There are none at all."
        raise Refusal(
            f"No effect called {echo(typed)} is on {group(cast, stress=False)}. {has}"
        ) from None
    bearers = [c for c in cast if any(effect.name == effect_name for effect in c.effects)]
    for bearer in bearers:
        kept = tuple(effect for effect in bearer.effects if effect.name != effect_name)
        _change(draft, bearer, replace(bearer, effects=kept))
    draft.tell_of(
        bearers,
        lambda part: f"{bold(effect_name)} is lifted from {group(part, stress=False)}.",
        news=True,
    )
