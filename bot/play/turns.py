"""What opening, pausing and ending a turn mean in every game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.encounter import commands as c
from bot.encounter.draft import Draft
from bot.encounter.events import TurnBegan, TurnEnded
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import C, Character, Effect, Turn, ids, is_out, why_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, verb
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.play import areas
from bot.play.names import selection
from bot.rules.common import Rules, Side

HOW_TO_PLAY_UNSEEN = f"Play it at any time with {bold('Host…')}, {bold('Play…')}."
_BEGIN = f"{bold('Begin')} ({code('/turn begin')})"


def takes_turns(rules: Rules, character: Character) -> bool:
    """Whether a character has a place in the order."""
    return character.side != "bystanders" and not is_out(rules, character)


def is_deserted(view: EncounterView) -> bool:
    """Whether all who are up have gone, fallen or asked for their turns to pass."""
    return all(not takes_turns(view.rules, each) or view.is_away(each) for each in view.state.up)


def played(cast: Iterable[Character]) -> int:
    """How many turns these have had. A pack takes its turns together."""
    return sum(max(each.tally.turns for each in pack) for pack in selection.group_by_pack(cast))


def waiting_on(view: EncounterView[C]) -> list[C]:
    """The characters that play is waiting for."""
    return view.derived(_waiting_on)


def _waiting_on(view: EncounterView[C]) -> list[C]:
    state, may_act = view.state, game_of(view).order.may_act
    if not state.takes_turns:
        return []
    able = (c for c in state.characters.values() if may_act(view, c))
    return state.up or [c for c in able if not (view.is_away(c) or view.passes_unseen(c))]


def able(view: EncounterView[C], cast: list[C]) -> list[C]:
    """Those of the cast who may act now. Refuses if none may."""
    order = game_of(view).order
    if chosen := [character for character in cast if order.may_act(view, character)]:
        return chosen
    if all(is_out(view.rules, character) for character in cast):
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} {why_out(view.rules, cast[0])}"
            f": no moving and no action. {code('/effect remove')} lifts it."
        )
    raise selection.not_their_turn(view, cast)


def fighting_side(character: Character) -> Side:
    """The side of somebody who is to get a turn."""
    if character.side == "bystanders":
        raise Refusal(
            f"{character.name} is a bystander, and takes no turns. {code('/host edit')} gives it "
            "a side."
        )
    return character.side


def open_turn(draft: Draft, turn: Turn) -> None:
    """A new turn starts, and the table is to be told."""
    number = draft.state.turn_number + 1
    draft.state = replace(draft.state, turn=turn, turn_number=number, last_movers=())
    draft.report.opened = True
    if draft.state.pressured:
        draft.events.append(TurnBegan(number=number, up=turn.up))


def resume(draft: Draft, command: c.Begin) -> bool:
    """Put the pressure on. Returns whether play goes on from a pause."""
    if not any(takes_turns(draft.rules, each) for each in draft.state.characters.values()):
        raise Refusal(f"Nobody is able to act. Add characters with {code('/join')} first.")
    draft.state = replace(draft.state, pressured=True)
    if starts_afresh(draft, command):
        return False
    draft.tell("Play goes on from where it paused.")
    open_turn(draft, draft.state.current_turn)
    return True


def starts_afresh(view: EncounterView, command: c.Begin) -> bool:
    """Only a /turn begin with no options goes on from a pause."""
    return view.state.turn is None or command != type(command)()


def not_your_turn(view: EncounterView) -> Refusal:
    """The refusal for ending somebody else's turn."""
    whose = game_of(view).order.describe(view).whose_turn()
    return Refusal(f"It isn't your turn: {whose}. You'll be pinged when it is.")


def check_meant(view: EncounterView, command: c.EndTurn, cast: Sequence[Character]) -> None:
    """Ask before a /turn end that is probably a slip."""
    if command.sure or command.character:
        return
    if question := game_of(view).order.slip(view, command, [*cast]):
        raise question


def end(draft: Draft, command: c.EndTurn) -> None:
    """/turn end, for an order that adds no options to it. A turn that nobody has taken passes."""
    order, cast = game_of(draft).order, draft.state.up
    named = command.character is not None or not draft.state.takes_turns
    if named:
        cast = able(draft, selection.own(draft, command))
    elif not draft.context.host:
        own = [each for each in draft.visible.characters.values() if draft.is_mine(each)]
        if not own:
            raise not_your_turn(draft)
        able(draft, own)
    check_meant(draft, command, cast)
    if named:
        order.claim(draft, cast)
    if cast:
        draft.tell_ending(cast, lambda part: f"{group(part)} {verb(part, 'ends')} the turn.")
        draft.narrate(cast, command.note)
    else:
        draft.lines.append(order.describe(draft).passes(draft.words(command.note)))
    order.finish(draft, cast)


def give(draft: Draft, command: c.Give) -> None:
    """/turn give."""
    if not draft.state.takes_turns:
        raise Refusal(game_of(draft).order.without_turns)
    named = selection.characters(draft, command.character)
    cast = [each for each in named if not is_out(draft.rules, each)] or able(draft, named)
    fighting_side(cast[0])
    if ids(cast) == ids(draft.state.up):
        raise Refusal(f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} already up.")
    game_of(draft).order.give(draft, cast)


def calm(draft: Draft, _: c.Pause) -> None:
    """/turn pause."""
    draft.state = replace(
        draft.state, pressured=False, turn_number=draft.state.turn_number + 1, last_movers=()
    )
    draft.report.ended = True
    draft.tell(f"The pressure is off: calm, and moving is free. {_BEGIN} goes on from here.")


def pause(draft: Draft, why: str, up: tuple[int, ...] = ()) -> None:
    """Play can't go on by itself. Whoever is `up` keeps the turn for when it does."""
    draft.state = replace(draft.state, pressured=False)
    open_turn(draft, replace(draft.state.current_turn, up=up))
    text = f"{why}, so the encounter pauses. The Host goes on with {_BEGIN}."
    draft.report.opening.append(draft.line(text))


def drop_effects(draft: Draft, ended: Iterable[tuple[Character, Effect]]) -> None:
    """Take off effects that have run out, and say so once for each."""
    bearers: dict[str, list[Character]] = {}
    for character, effect in ended:
        (now,) = draft.current([character])
        draft.put(replace(now, effects=tuple(e for e in now.effects if e.name != effect.name)))
        bearers.setdefault(effect.name, []).append(character)
    for effect_name, cast in bearers.items():
        for part in by_secrecy(cast):
            draft.tell_expiry(f"{effect_name} has ended for {group(part, stress=False)}.")


def count_down(draft: Draft, cast: Iterable[Character]) -> None:
    """One of each character's turns has gone by."""
    ended, cast = [], draft.current(cast)
    for character in cast:
        if any(effect.turns for effect in character.effects):
            effects = tuple(
                replace(e, turns=e.turns - 1) if e.turns else e for e in character.effects
            )
            draft.put(replace(character, effects=effects))
            ended += [(character, effect) for effect in effects if effect.turns == 0]
    drop_effects(draft, ended)
    areas.count_down(draft, cast)


def close(draft: Draft, cast: Sequence[Character], accounts: Iterable[str]) -> None:
    """Account for a turn that has ended, and wipe the slate of those who played it."""
    for account in accounts:
        draft.report.closing.append(draft.line(account))
        if any(character.deeds for character in cast):
            draft.spread(draft.report.closing[-1])
    count_down(draft, cast)
    heard = draft.newest_news
    draft.put(
        *(
            replace(c, deeds=(), heard=heard, tally=replace(c.tally, turns=c.tally.turns + 1))
            for c in draft.current(cast)
        )
    )
    draft.events.append(TurnEnded(characters=ids(cast)))
    draft.report.ended = True
