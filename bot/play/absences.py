"""People who are not playing: /away, and turns that are skipped."""

from dataclasses import replace

from bot.encounter import commands as c
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language import amounts
from bot.language.amounts import OFF, show_duration
from bot.language.refusal import Refusal
from bot.language.text import code, fold, mention, moment
from bot.play import turns

BACK = OFF | {"back"}


def may_be_skipped(view: EncounterView) -> bool:
    """The Host is reminded, never skipped."""
    players = {view.player_of(character) for character in turns.waiting_on(view)}
    return bool(players - {None, *view.context.hosts})


def away(draft: Draft, command: c.Away) -> None:
    """Let the asker's turns pass."""
    seat = draft.context.seat or 0
    if not any(draft.is_mine(character) for character in draft.visible.characters.values()):
        raise Refusal(f"You have no character here, so no turns to pass. {code('/join')} adds one.")
    if command.duration is not None and fold(command.duration) in BACK:
        if not come_back(draft):
            raise Refusal("You aren't away.")
        return
    until = draft.context.now + amounts.read_duration(command.duration) if command.duration else 0.0
    draft.state = replace(
        draft.state, away=dict(sorted((draft.state.away | {seat: until}).items()))
    )
    back = f", and due back {moment(until)}" if until else ""
    sooner = "then, or until " if until else ""
    draft.tell(f"{mention(seat)} is away{back}. Their turns pass at once until {sooner}they act.")


def come_back(draft: Draft) -> bool:
    """Acting ends an absence. Returns whether there was one."""
    absences, seat = dict(draft.state.away), draft.context.seat
    if seat not in absences:
        return False
    until = absences.pop(seat)
    draft.state = replace(draft.state, away=absences)
    if not 0 < until <= draft.context.now:
        draft.tell(f"{mention(seat)} is back.")
    return True


def skip(draft: Draft, _: c.SkipTurn) -> None:
    """Pass a turn that its player has let lapse. When everybody has, stop asking."""
    cast, waited = turns.waiting_on(draft), draft.state.settings.skip
    if not waited or not may_be_skipped(draft):
        raise Refusal("That turn is over.")
    shown = [character for character in cast if not character.hidden]
    lapse = "The turn was not ended" if any(c.deeds for c in shown) else "No move"
    draft.tell(f"{lapse} in {show_duration(waited)}: {group(shown, stress=False)} skipped.")
    draft.report.closing += draft.lines
    skips = draft.state.skips + 1
    game_of(draft).order.finish(draft, draft.state.up)
    draft.state = replace(draft.state, skips=skips)
    played = [c for c in draft.state.characters.values() if draft.player_of(c) is not None]
    if skips > len(played) and draft.state.pressured:
        turns.pause(draft, "Nobody is playing", up=draft.state.current_turn.up)
