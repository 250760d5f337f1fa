"""Setting a character's stats, and the part of it that is saved for the next encounter."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character, Sheet
from bot.encounter.view import EncounterView
from bot.language.text import listed
from bot.play import counters
from bot.play.cast import own_areas


def _with(character: Character, values: Mapping[str, Any]) -> Character:
    # `replace` can't be typed for fields that are named at run time.
    return replace(character, **values)


def with_stats(
    view: EncounterView, character: Character, given: Mapping[str, int | str]
) -> Character:
    """A character with whichever stats and counters were given."""
    character = counters.with_given(view, character, given)
    for stat in game_of(view).stats:
        if stat.name in given:
            character = _with(character, stat.fields(view.rules, given[stat.name]))
    return character


def newcomer(view: EncounterView, character: Character, sheet: Character | None) -> Character:
    """A character with its saved face, and those stats that these rules allow, or else theirs."""
    values: dict[str, object] = {"portrait": sheet and sheet.portrait}
    for stat in game_of(view).stats:
        saved = sheet and stat.allows(view.rules, getattr(sheet, stat.name))
        values[stat.name] = getattr(sheet, stat.name) if saved else stat.default(view.rules)
    return _with(character, values)


def saved_fields(view: EncounterView, character: Character) -> dict[str, Any]:
    """The fields that a character would bring to the next encounter."""
    game, out = game_of(view), view.rules.out_effects
    lasting = (e for e in character.effects if game.effects.lasts(view.rules, e))
    return {
        "name": character.name,
        "portrait": character.portrait,
        "effects": tuple(
            e for e in lasting if not (e.turns or e.ends_with_the_fight or e.name in out)
        ),
        "counters": character.counters,
        **{stat.name: getattr(character, stat.name) for stat in game.stats},
    }


def sheet_of(view: EncounterView, character: Character) -> Sheet:
    """What a character would bring to the next encounter."""
    kept = game_of(view).character_type(id=0, side="party", **saved_fields(view, character))
    return Sheet(kept, own_areas.of(view.state, character))


def show_stats(
    view: EncounterView, character: Character, given: Mapping[str, int | str] | None = None
) -> str:
    """A character's stats in words; with those that were given, also which were only assumed."""
    words = game_of(view).describe_stats(view.rules, character)
    unset = {s.name for s in game_of(view).stats if not s.words} - set(
        words if given is None else given
    )
    known = ", ".join(text for key, text in words.items() if key not in unset)
    assumed = listed(text for key, text in words.items() if key in unset)
    text = "; ".join(filter(None, [known, assumed and f"{assumed} assumed"]))
    return text[:1].upper() + text[1:]


def word_stats(view: EncounterView) -> dict[str, list[str]]:
    """Each stat that is a word, with a word for each of its values. A menu offers them."""
    found = {}
    for stat in game_of(view).stats:
        if words := stat.words and stat.words(view.rules):
            firsts = {value: word for word, value in reversed(list(words.items()))}
            found[stat.name] = [word for word, value in words.items() if firsts[value] == word]
    return found
