"""Suggestions for the options that name something, in the asker's view."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.encounter.commands import Move, extended
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Area, Character, Thing, ids, is_out
from bot.encounter.view import EncounterView
from bot.language.labels import LABEL_BREAK, fitted
from bot.language.refusal import Refusal
from bot.play import counters
from bot.play.asking.completion import (
    LONGEST_SUGGESTION,
    MOST_SUGGESTIONS,
    among,
    completions,
    split_typed,
    typed_so_far,
)
from bot.play.names import area_names, groups, selection


def names(
    view: EncounterView,
    typed: str,
    *,
    places: bool = False,
    own: bool = False,
    hidden: bool | None = None,
) -> list[Suggestion]:
    """Names that half-typed text could become, with whoever is up first."""
    found = view.names.matching(typed_so_far(typed))

    def wanted(things: list[Thing]) -> bool:
        if not isinstance(things[0], Character):
            return places
        mine = not own or view.context.host or view.is_mine(things[0])
        return mine and (hidden is None or any(is_hidden(thing) is hidden for thing in things))

    def is_up(entry: tuple[str, list[Thing]]) -> bool:
        return not typed and isinstance(entry[1][0], Character) and view.state.is_up(entry[1][0])

    chosen = sorted((entry for entry in found if wanted(entry[1])), key=is_up, reverse=True)
    return [
        Suggestion(LABEL_BREAK.join(_tags(view, *entry)), entry[0])
        for entry in chosen[:MOST_SUGGESTIONS]
    ]


def _tags(view: EncounterView, text: str, things: list[Thing]) -> Iterator[str]:
    yield text
    standing = sum(isinstance(t, Character) and not is_out(view.rules, t) for t in things)
    if standing and text != things[0].name:
        yield f"{standing} in the pack"  # ends in a word, which no typed digit can join
    if all(map(is_hidden, things)):
        yield "hidden"


def bearers(view: EncounterView, typed: str) -> list[Suggestion]:
    """A side, a pack or a character; after a comma, one more."""
    done, comma, rest = typed_so_far(typed).rpartition(",")
    lead = f"{done}, " if comma else ""
    sides = {character.side for character in view.visible.characters.values()}
    words = [word for word in groups.WORDS if word != "bystanders" or word in sides]
    words += [f"everyone in {title}" for title in _area_titles(view, view.visible.areas.values())]
    found = [*among(words, rest.strip()), *names(view, rest.strip())]
    return [Suggestion(lead + label, lead + value) for label, value in found]


def movers(view: EncounterView, typed: str) -> list[Suggestion]:
    """The asker's own, and the rest of a pack; after a comma, one more of that pack."""
    done, comma, rest = typed_so_far(typed).rpartition(",")
    if not comma or view.names.matching(typed):
        waiting = any(game_of(view).order.may_act(view, c) for c in groups.the_rest(view))
        others = among([groups.THE_REST], typed) if waiting else []
        return [*others, *names(view, typed, own=True)]
    chosen = groups.several(view, done)
    mates = [c.name for c in selection.packmates(view.for_everyone(), chosen[0]) if c not in chosen]
    listing = [] if chosen[0].hidden else among(mates, rest.strip())
    return [Suggestion(f"{done}, {label}", f"{done}, {value}") for label, value in listing]


def passengers(view: EncounterView, typed: str) -> list[Suggestion]:
    """Those who can be taken along: bystanders, then the fallen, then the asker's own."""
    cast = view.visible.characters.values()
    movers = ids(next(iter(selection.likeliest(view)), []))
    found = [
        *(name for c in cast if c.side == "bystanders" for name in (c.pack, c.name) if name),
        *(c.name for c in cast if is_out(view.rules, c)),
        *(c.name for c in cast if view.is_mine(c) and c.id not in movers),
    ]
    return among(dict.fromkeys(found), typed)


def areas(view: EncounterView, typed: str, *, hidden: bool | None = None) -> list[Suggestion]:
    """The areas that the asker knows of."""
    known = [area for area in view.visible.areas.values() if hidden in {None, area.hidden}]
    return among(dict.fromkeys([*_area_titles(view, known), *(a.name for a in known)]), typed)


def _area_titles(view: EncounterView, known: Iterable[Area]) -> dict[str, list[Area]]:
    return dict(area_names.alike(view.state, known))


def counter_names(view: EncounterView, typed: str) -> list[Suggestion]:
    """The listed counters, then the table's own."""
    return among(counters.known(view), typed)


def stat_words(view: EncounterView, typed: str, *, name: str) -> list[Suggestion]:
    """The words that a stat takes, if the game has it."""
    stat = next((each for each in game_of(view).stats if each.name == name), None)
    return among(stat.words(view.rules), typed) if stat and stat.words else []


def spots(view: EncounterView, typed: str) -> list[Suggestion]:
    """Where to put something: a name, or a distance from one."""
    found = names(view, typed, places=True) + game_of(view).phrasing.suggest_spots(view, typed)
    phrases = game_of(view).phrasing.placing_phrases
    for lead, rest in (
        completions(typed_so_far(typed)[:LONGEST_SUGGESTION], phrases)
        if typed and not found
        else ()
    ):
        if lead.strip() not in phrases or lead.startswith("next"):
            found += [
                Suggestion(lead + name, lead + name) for _, name in names(view, rest, places=True)
            ]
    lengths = game_of(view).phrasing.suggest_lengths(view.rules, typed)
    return found or among((f"{length} from" for length, _ in lengths if length.isalpha()), typed)


def effects(view: EncounterView, typed: str) -> list[Suggestion]:
    """The listed effects, then the table's own."""
    game, rules = game_of(view), view.rules
    return [
        Suggestion(
            LABEL_BREAK.join(filter(None, [name, game.effects.effect_note(rules, name)])), name
        )
        for name, _ in among([*rules.effect_names, *_borne(view)], typed)
    ]


def borne_effects(view: EncounterView, typed: str) -> list[Suggestion]:
    """The effects that somebody has."""
    return among(_borne(view), typed)


def _borne(view: EncounterView) -> Iterator[str]:
    return (
        effect.name
        for character in view.visible.characters.values()
        for effect in character.effects
    )


def routes(view: EncounterView, command: Move) -> list[Suggestion]:
    """Priced suggestions for /move's `to`."""
    if command.character is None:
        cast = next(iter(selection.likeliest(view)), [])
    else:
        cast = groups.movers(view, command)
    if not cast:
        return names(view, command.to, places=True)
    cast = [character for character in cast if game_of(view).order.may_act(view, character)] or cast
    several = sum(map(view.is_mine, view.visible.characters.values())) > len(cast)
    mover = cast[0].pack if len(cast) > 1 and cast[0].pack else cast[0].name
    whose = mover if several or not view.is_mine(cast[0]) else None
    return [
        Suggestion(fitted(label, whose, LONGEST_SUGGESTION), value)
        for label, value in islice(_priced(view, cast, command), MOST_SUGGESTIONS)
    ]


def _priced(view: EncounterView, cast: list[Character], command: Move) -> Iterator[tuple[str, str]]:
    """Each candidate that is a route, once: its label, at the price of the move, and its text."""
    game, seen = game_of(view), set[Hashable]()
    done, part = split_typed(command.to, partial(game.phrasing.is_fact, view))
    budget, command = game.budget, replace(command, to=part)
    moves = [extended(budget.move_type, command)]
    # The passenger's name may be half typed, and the route is then priced without one.
    if "with_" in command.options:
        alone = {key: value for key, value in command.options.items() if key != "with_"}
        moves.append(replace(command, options=alone))
    for way in game.phrasing.candidates(view, cast, moves[0]):
        text = way if isinstance(way, str) else way.name
        if len(value := done + text) > LONGEST_SUGGESTION:
            continue
        for move in moves:
            try:
                if done or isinstance(way, str):
                    quote = budget.quote(view, cast, replace(move, to=value))
                else:
                    quote = budget.quote_to(view, cast, move, way)
                meaning, facts = quote.meaning or value, quote.facts()
            except Refusal:
                continue
            if meaning not in seen:
                seen.add(meaning)
                yield LABEL_BREAK.join([value, *[fact for fact in facts if fact != text]]), value
            break
