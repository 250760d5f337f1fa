"""Whose Turn comes next on the War Scroll, and starting it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.encounter.events import TurnEnded
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids
from bot.encounter.wording import group, verb
from bot.language.amounts import show_range
from bot.language.text import bold, listed
from bot.parts.budgets.points.effects import dealt, speed_of
from bot.parts.budgets.points.state import ActionPoints, Moment, TurnRank
from bot.parts.orders.war_scroll.state import ScrollCharacter, ScrollDraft, ScrollTurn, ScrollView
from bot.play import areas, turns
from bot.play.names import referents
from bot.play.turns import takes_turns
from bot.rules import scroll
from bot.rules.common import Side
from bot.rules.ruleset import ScrollRules


def has_begun(character: ScrollCharacter) -> bool:
    """Whether a character has moved or acted in this Turn. A Stance alone uses none of it."""
    return any(deed.verb != "entered" for deed in character.deeds)


def _rank(rules: ScrollRules, character: ScrollCharacter) -> TurnRank:
    side: Side = "party" if character.side == "party" else "foes"
    return scroll.turn_rank(rules.turn, character.swiftness, side, character.id)


def ranks(rules: ScrollRules, cast: Iterable[ScrollCharacter]) -> list[TurnRank]:
    """Each character's place in the order of a Segment."""
    return [_rank(rules, character) for character in cast]


def in_order(rules: ScrollRules, cast: list[ScrollCharacter]) -> list[ScrollCharacter]:
    """The order of Turns inside a Segment."""
    return sorted(cast, key=partial(_rank, rules))


def scroll_ap(rules: ScrollRules, character: ScrollCharacter, turn: ScrollTurn) -> int:
    """The AP that the Scroll gives a character in the Segment where play stands."""
    if turn.cycle == 0:
        return rules.turn.surprise_ap if character.side == turn.surprise else 0
    return scroll.segment_ap(rules.turn, speed_of(rules, character), turn.segment)


def has_yet_to_play(rules: ScrollRules, character: ScrollCharacter, turn: ScrollTurn) -> bool:
    """Whether a character still has a Turn to come in the Segment where play stands."""
    last = character.played
    has_played = last is not None and (last.cycle, last.segment) == (turn.cycle, turn.segment)
    return not has_played and scroll_ap(rules, character, turn) > 0


def _is_due(rules: ScrollRules, character: ScrollCharacter, turn: ScrollTurn) -> bool:
    return character.budget.put_off or has_yet_to_play(rules, character, turn)


def next_turn_ap(rules: ScrollRules, character: ScrollCharacter, turn: ScrollTurn) -> int:
    """What the Scroll gives a character for its next Turn, in this Cycle or the next."""
    if has_yet_to_play(rules, character, turn):
        return scroll_ap(rules, character, turn)
    speed = speed_of(rules, character)
    return scroll.next_turn_ap(rules.turn, speed, turn.segment if turn.cycle else None)


def next_allowance(view: ScrollView, character: ScrollCharacter) -> int:
    """The AP of a character's next Turn, with what fits of its Carry Over."""
    ap = next_turn_ap(view.rules, character, view.state.current_turn)
    return scroll.opening_ap(view.rules.turn, ap, character.carry)


def most_carry(rules: ScrollRules, character: ScrollCharacter, turn: ScrollTurn) -> int:
    """How many of its AP a character could Carry Over now."""
    room = scroll.carry_room(rules.turn, next_turn_ap(rules, character, turn))
    return min(character.budget.ap, room)


def _moment(turn: ScrollTurn) -> Moment:
    return Moment(cycle=turn.cycle, segment=turn.segment)


def advance(draft: ScrollDraft) -> None:
    """Go to the next Turn that somebody can play. Turns with no AP pass, and say so."""
    rules = draft.rules
    passed: dict[bool, dict[int, ScrollCharacter]] = {}  # by whether they are away
    while True:
        able = [c for c in draft.state.characters.values() if takes_turns(rules, c)]
        if all(draft.is_away(c) or draft.passes_unseen(c) for c in able):
            turns.pause(draft, "Nobody is able to act")
            break
        turn = draft.state.current_turn
        due = [c for c in able if _is_due(rules, c, turn)]
        if _miss_turns(draft, due):
            continue
        if not due:
            _tell_passes(draft, passed)
            _next_segment(draft)
            continue
        team = _team(first := in_order(rules, due)[0])
        cast = start(draft, [c for c in due if _team(c) == team])
        away = draft.is_away(first)
        if all(map(draft.passes_unseen, cast)) and not _ambushes(draft, able):
            stand_ready_unseen(draft, cast)
            continue
        if not away and any(character.budget.ap for character in cast):
            break
        passed.setdefault(away, {}).update({c.id: c for c in cast})
        draft.put(*(replace(character, budget=ActionPoints()) for character in cast))
        turns.count_down(draft, cast)
        draft.events.append(TurnEnded(characters=ids(cast)))
    _tell_passes(draft, passed)


def _ambushes(view: ScrollView, able: list[ScrollCharacter]) -> bool:
    """Whether the Host has told the table of a Surprise that only the hidden can play."""
    turn = view.state.current_turn
    return turn.cycle == 0 and all(c.hidden for c in able if c.side == turn.surprise)


def _miss_turns(draft: ScrollDraft, due: list[ScrollCharacter]) -> bool:
    """Count the Turns that the fallen and bystanders would have had before any that is `due`.

    Returns whether there were any. They aren't marked as played: one who is revived still plays.
    """
    rules, turn = draft.rules, draft.state.current_turn
    counted = set(turn.missed)
    idle = [c for c in draft.state.characters.values() if not takes_turns(rules, c)]
    if not (idle := [c for c in idle if c.id not in counted and _is_due(rules, c, turn)]):
        return False
    coming, playing = min(ranks(rules, due), default=None), {_team(c) for c in due if not c.hidden}
    teams: dict[object, list[ScrollCharacter]] = {}
    for character in in_order(rules, idle):
        if _team(character) not in playing and (coming is None or _rank(rules, character) < coming):
            teams.setdefault(_team(character), []).append(character)
    for cast in teams.values():
        _count_starts(draft, cast)
        for character in draft.current(c for c in cast if c.budget != ActionPoints()):
            draft.put(replace(character, budget=ActionPoints(), played=None))
        turns.count_down(draft, cast)
    missed = tuple(character.id for cast in teams.values() for character in cast)
    draft.state = replace(draft.state, turn=replace(turn, missed=turn.missed + missed))
    return bool(missed)


def stand_ready_unseen(draft: ScrollDraft, cast: list[ScrollCharacter]) -> None:
    """End hidden characters' Turn at once, with their AP held for the Host to spend."""
    for character in cast:
        budget = replace(character.budget, ready="", included=0, paid=0)
        draft.put(replace(character, budget=budget if budget.ap else ActionPoints(), deeds=()))
    turns.count_down(draft, cast)
    draft.events.append(TurnEnded(characters=ids(cast)))
    held = show_range(character.budget.ap for character in cast)
    ready = f"{group(cast)} {verb(cast, 'stands')} ready with {held} AP, unseen."
    line = draft.line(f"{ready} {turns.HOW_TO_PLAY_UNSEEN}")
    if line not in draft.lines:
        draft.lines.append(line)


def _tell_passes(draft: ScrollDraft, passed: dict[bool, dict[int, ScrollCharacter]]) -> None:
    while passed:
        away, skipped = passed.popitem()
        for part in by_secrecy(skipped.values()):
            why = (
                verb(part, "is away", "are away") if away else verb(part, "has no AP", "have no AP")
            )
            text = f"{group(part, stress=False)} {why}, so that Turn passes."
            if (line := draft.line(text)) not in draft.report.opening[draft.report.new_round_at :]:
                draft.report.opening.append(line)


def _team(character: ScrollCharacter) -> object:
    """A pack takes its Turns together, unless the Host has set a member apart."""
    return character.pack or character.id, character.swiftness, character.side, character.owner


def _next_segment(draft: ScrollDraft) -> None:
    turn = draft.state.current_turn
    highest_speed = max(speed_of(draft.rules, c) for c in draft.state.characters.values())
    later = scroll.following_segment(draft.rules.turn, highest_speed, turn.segment)
    if turn.cycle and scroll.humans_act(draft.rules.turn, turn.segment, later):
        _tell_humans(draft)
    if turn.cycle and later is not None:
        turn = replace(turn, segment=later, missed=())
    else:
        turn = ScrollTurn(cycle=turn.cycle + 1)
        draft.report.new_round_at = len(draft.report.opening)
    draft.state = replace(draft.state, turn=turn)


def _tell_humans(draft: ScrollDraft) -> None:
    line = draft.line(f"{bold('Humans act now')}.")
    if referents.standing(draft, "bystanders") and line not in draft.report.opening:
        draft.report.opening.append(line)


def start(draft: ScrollDraft, cast: list[ScrollCharacter]) -> list[ScrollCharacter]:
    """Start these characters' Turn: effects run out, AP are dealt, and Falter is paid."""
    rules = draft.rules
    turn = replace(draft.state.current_turn, up=ids(cast), rank=min(ranks(rules, cast)))
    turns.open_turn(draft, turn)
    # One whom the Host hands an extra Turn gets what its next would have.
    allowance = {c.id: scroll_ap(rules, c, turn) or next_turn_ap(rules, c, turn) for c in cast}
    draft.put(*(replace(character, played=_moment(turn)) for character in cast))
    _count_starts(draft, cast)
    _expire(draft)
    _tell_lost_carry(draft, draft.current(cast), allowance)
    faltered = []
    for character in draft.current(cast):
        ap = scroll.opening_ap(rules.turn, allowance[character.id], character.carry)
        carry = character.carry if character.budget.put_off else 0
        started, wasted = dealt(rules, replace(character, carry=carry), ap)
        draft.put(started)
        if wasted:
            faltered.append((started, wasted))
    for part in by_secrecy(character for character, _ in faltered):
        amounts = listed(sorted({str(n) for c, n in faltered if c in part}), "or")
        text = f"Falter wastes {amounts} AP of {group(part, stress=False)}'s Turn."
        draft.report.opening.append(draft.line(text))
    return draft.current(cast)


def _tell_lost_carry(
    draft: ScrollDraft, cast: list[ScrollCharacter], allowance: dict[int, int]
) -> None:
    """A Turn may have grown since AP were carried into it, as by Godspeed."""
    rules = draft.rules.turn
    lost = {c.id: c.carry - scroll.carry_room(rules, allowance[c.id]) for c in cast}
    for part in by_secrecy(c for c in cast if lost[c.id] > 0 and not c.budget.put_off):
        text = (
            f"{group(part, stress=False)} {verb(part, 'loses')} "
            f"{show_range(lost[c.id] for c in part)} carried AP: "
            f"a Turn holds at most {rules.max_ap}."
        )
        draft.report.opening.append(draft.line(text))


def _count_starts(draft: ScrollDraft, starting: list[ScrollCharacter]) -> None:
    """End what lasts until these characters' Turn starts. One that was put off has started."""
    ended = []
    for character in draft.current(c for c in starting if not c.budget.put_off):
        if any(effect.starts is not None for effect in character.effects):
            effects = tuple(
                replace(e, starts=e.starts - 1) if e.starts else e for e in character.effects
            )
            draft.put(replace(character, effects=effects))
            ended += [(character, effect) for effect in effects if effect.starts == 0]
    turns.drop_effects(draft, ended)


def _expire(draft: ScrollDraft) -> None:
    """End what lasts until this point of the War Scroll."""
    turns.drop_effects(
        draft,
        [
            (character, effect)
            for character in draft.state.characters.values()
            for effect in character.effects
            if effect.until and _reached(draft, effect.until)
        ],
    )
    timed = {area.id: area.until for area in draft.state.areas.values() if area.until}
    areas.expire(draft, lambda area: area.id in timed and _reached(draft, timed[area.id]))


def cycles_on(view: ScrollView, cycles: int) -> Moment:
    """The point of the War Scroll where play stands, so many Cycles later."""
    turn = view.state.current_turn
    rank = turn.rank or min(ranks(view.rules, view.state.still_here(turn.up)), default=None)
    return Moment(cycle=turn.cycle + cycles, segment=turn.segment, rank=rank)


def _reached(view: ScrollView, until: Moment) -> bool:
    rules, state, turn = view.rules, view.state, view.state.current_turn
    now, then = ((m.cycle, scroll.play_rank(m.segment)) for m in (_moment(turn), until))
    rank = until.rank or min(ranks(rules, state.still_here([until.character or 0])), default=None)
    if now != then or rank is None or turn.rank is None:
        return now >= then
    # The Host may hand a Turn on out of order, which brings that point no nearer.
    waiting = (
        c for c in state.characters.values() if takes_turns(rules, c) and _is_due(rules, c, turn)
    )
    return min([turn.rank, *ranks(rules, waiting)]) >= rank


def arriving(
    view: ScrollView, new: ScrollCharacter, like: ScrollCharacter, *, same: bool
) -> ScrollCharacter:
    """A newcomer has no Turn in a Segment that it, its namesake or its pack has played."""
    new = replace(new, played=like.played)
    if not same:
        return new
    # One who left during a pause may still be up when play goes on.
    still_up = like.id in view.state.current_turn.up
    budget, deeds = (like.budget, like.deeds) if still_up else (ActionPoints(), ())
    return replace(new, budget=budget, deeds=deeds, carry=like.carry, granted=like.granted)
