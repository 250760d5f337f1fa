"""The page's prices: a move before it is confirmed, and the tape."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.encounter.commands import Move
from bot.encounter.control import Tap
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.quote import NoWay, Quote
from bot.encounter.scene import Point, Scene
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import Character, Place, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import listed, plain
from bot.play import turns
from bot.play.areas import areas_around
from bot.play.controls.taps import stale
from bot.play.names import selection
from bot.present.live import spots
from bot.present.live.actions import Action, button
from bot.present.live.scene import Json
from bot.present.live.spots import Spot, page_id
from bot.present.panels import pad


def own_move(view: EncounterView, tokens: Sequence[int], to: str | Sequence[Spot]) -> Move:
    """The move that a request means, provided that its movers are the asker's."""
    cast = spots.characters(view, tokens)
    if len(selection.group_by_pack(cast)) > 1:
        raise Refusal("A move is for one character, or for some or all of one pack. Choose fewer.")
    move = Move(to=to if isinstance(to, str) else spots.route(view, to), character=ids(cast))
    return Move(to=move.to, character=ids(selection.own(view, move)))


def _priced(view: EncounterView, move: Move) -> tuple[list[Character], Quote]:
    cast = turns.able(view, selection.own(view, move))
    return cast, game_of(view).budget.quote(view, cast, move)


def _terms(move: Move, cast: list[Character], quote: Quote, text: str = "") -> str:
    """A fingerprint of the `text` that was shown. `Quote.figures` holds stored ids."""
    starts, text = [course.points[:1] for course in quote.courses()], text or quote.sentence()
    return fingerprint(move.to, [each.name for each in cast], starts, plain(text))


class Confirm(Tap):
    """The page's Confirm, which holds while the words of its quote do. No button carries it."""

    move: Move
    terms: str

    def command(self, view: EncounterView) -> Move:
        try:
            holds = self.terms == _terms(self.move, *_priced(view, self.move))
        except Refusal:
            holds = False
        if not holds:
            raise stale(view, selection.own(view, self.move))
        return self.move


def preview(view: EncounterView, move: Move, sites: Mapping[int, Point], nonce: str) -> Json:
    """A move's line and price. `sites` is where a graph's spots are drawn."""
    cast, quote = _priced(view, move)
    courses, text = quote.courses(), quote.sentence()
    goes = bool(courses and quote.brief())
    nearest = [*quote.in_range().items()][:1] if goes else []
    notes = []
    if goes:
        notes = [pad.in_range(quote, nearest), *_ends_in(view, cast, quote), *pad.warnings(quote)]
    return {
        "text": plain(text),
        "label": plain(LABEL_BREAK.join(quote.facts()[:2])),
        "notes": [*map(plain, notes)],
        "ok": goes and quote.affordable,
        "paths": [
            {
                "token": page_id(view.state.characters[course.mover].name),
                "points": course.points or [sites[key] for key in course.spots if key in sites],
            }
            for course in courses
        ],
        "in_range": [page_id(foe.name) for _, foes in nearest for foe in foes],
        "stamp": f"{nonce}.{_terms(move, cast, quote, text)}",
    }


def instead(view: EncounterView, tokens: Sequence[int], to: Sequence[Spot]) -> Iterator[Action]:
    """Where a tapped move is refused, the first other way that goes somewhere."""
    try:
        move = own_move(view, tokens, to)
    except Refusal:
        return
    try:
        _priced(view, move)
    except Refusal as refusal:
        others = {
            "Go round": refusal.detour() if isinstance(refusal, NoWay) else "",
            "Go beside it": f"next to {move.to}",
            "Go as far as I can": f"toward {move.to}",
        }
        for label, route in others.items():
            other = replace(move, to=route)
            with suppress(Refusal):
                cast, quote = _priced(view, other)
                if brief := quote.brief():
                    confirm = Confirm(move=other, terms=_terms(other, cast, quote))
                    yield button(LABEL_BREAK.join([label, *brief]), confirm, primary=True)
                    return


def _ends_in(view: EncounterView, cast: list[Character], quote: Quote) -> Iterator[str]:
    """The areas that a move ends in, and whatever the characters there keep up, such as Songs."""
    if not (view.state.areas or any(each.doing for each in view.state.characters.values())):
        return
    after = view.of(quote.after())
    movers, inside = after.current(cast), dict[str, list[Character]]()
    for mover in movers:
        for name in dict.fromkeys(area.name for area in areas_around(after, mover)):
            inside.setdefault(f"in {name}", []).append(mover)
    # On an empty scene a game marks only what its characters give off, which is quick.
    for shape in game_of(view).mark_scene(after, Scene("field", "")).shapes:
        if hearers := [each for each in movers if each.id in shape.hearers and each.id != shape.id]:
            singer = after.state.characters[shape.id]
            inside[f"in {singer.name}'s {shape.name}"] = hearers
    everybody = [where for where, who in inside.items() if len(who) == len(movers)]
    if everybody:
        yield f"Ends {listed(everybody, most=4)}."
    if some := [f"{group(w)} {where}" for where, w in inside.items() if where not in everybody]:
        yield f"Ends with {listed(some, most=4)}."


def tape(view: EncounterView, start: Spot, end: Spot) -> Json:
    """The distance between two things or spots, with the range, and the cost for a character."""
    space = game_of(view).space
    origin, target = spots.thing_at(view, start), spots.thing_at(view, end)
    if origin.name == target.name:
        raise Refusal("Both ends of the tape are at one spot. Tap another.")
    way = space.way(view, origin, target)
    try:
        first, *prices = space.measure(view, origin, target.name)
    except Choice:
        first, prices = f"Nobody has said how far {target.name} is from {origin.name}.", []
    if end.token is None and isinstance(target, Place):
        facts = ", ".join(filter(None, [way, space.range_note(view, origin, target)]))
        first = f"From {origin.name}: {facts}." if origin.id else f"{facts}."
    elif start.token is None:
        first = first.replace(origin.name, "That spot", 1)
    return {"text": plain("\n".join([first, *prices])), "label": plain(way)}
