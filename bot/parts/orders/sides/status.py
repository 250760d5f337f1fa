"""Where play stands between the sides or in a chase, in words."""

from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.order import TurnWords
from bot.encounter.secrecy import Line
from bot.encounter.state import Encounter, is_out
from bot.encounter.wording import as_one, group, roll, verb
from bot.language.labels import LABEL_BREAK
from bot.language.text import bold, listed
from bot.parts.orders.sides import chase
from bot.parts.orders.sides.state import SidesCharacter, SidesView
from bot.play import turns
from bot.play.names import selection
from bot.present.status import HOST_IS_UP, MOST_NAMED
from bot.rules.common import Rules, Side

_IS_UP = {"party": "the party is up", "foes": "the foes are up"}


class StrictWords(TurnWords):
    """Which side is up, and who should go for it."""

    view: SidesView

    def who_is_up(self) -> str:
        """Who is up and how far they can go, or else who may take the turn."""
        view, budget, turn = self.view, game_of(self.view).budget, self.view.visible.current_turn
        if up := [c for c in view.visible.up if not is_out(view.rules, c)]:
            is_up = f"{group(up)} {verb(up, 'is', 'are')} up"
            return LABEL_BREAK.join([is_up, *budget.standing(view, [*up])])
        due = (c for c in view.visible.characters.values() if c.side == turn.side)
        if turn.up or not (
            able := suggested(view) or [c for c in due if not is_out(view.rules, c)]
        ):
            return HOST_IS_UP
        who, packs = [], selection.group_by_pack(able)
        for pack in packs[:MOST_NAMED]:
            causes = (budget.hindrance(view.rules, character) for character in pack)
            held = listed(dict.fromkeys(filter(None, causes)))
            who.append(f"{as_one(pack)} ({held})" if held else as_one(pack))
        side = _IS_UP[turn.side].capitalize() + (" again" if turn.second else "")
        return f"{bold(side)}: {listed(who, 'or', MOST_NAMED, of=len(packs))}"

    def whose_turn(self) -> str:
        seen, turn = self.view.visible, self.view.visible.current_turn
        if up := seen.up:
            return f"{group(up, stress=False)} {verb(up, 'has', 'have')} taken this turn"
        unseen = turn.up or not is_seen(self.view.rules, seen, turn.side)
        return "the Host is up" if unseen else _IS_UP[turn.side]

    def passes(self, note: str) -> Line:
        view, side = self.view, self.view.state.current_turn.side
        text = "The party passes" if side == "party" else "The foes pass"
        unseen = not is_seen(view.rules, view.state, side)
        return view.line(f"{text}: “{note}”" if note else f"{text}.", secret=unseen)

    def advice(self) -> list[str]:
        """Whoever was just targeted may go first, and whoever went last should not."""
        cast, turn = suggested(self.view), self.view.state.public().current_turn
        if len(cast) < 2 or turn.up:
            return []
        advice, first = [], _with_first_refusal(self.view)
        if aimed := [c for c in cast if c.id in first]:
            was = verb(aimed, "was", "were")
            advice.append(f"{group(aimed, stress=False)} {was} just targeted: first refusal.")
        last = set(turn.last.get(turn.side, ())) - first
        tired = [c for c in cast if c.id in last]
        if 0 < len(tired) < len(cast):
            advice.append(f"{listed(map(as_one, selection.group_by_pack(tired)))} acted last.")
        return advice

    def period(self) -> str:
        """Turns are counted as the recap counts them, so that those of the hidden are not."""
        seen = self.view.visible
        return f"Turn {turns.played([*seen.characters.values(), *seen.departed.values()]) + 1}"


class FreeWords(TurnWords):
    """The round, and who is yet to go in it."""

    view: SidesView

    def who_is_up(self) -> str:
        waiting = chase.yet_to_go(self.view)
        who = f" Yet to go: {roll(waiting)}." if waiting else ""
        return f"{bold(self.period())}, in free order.{who}"

    def period(self) -> str:
        return f"Round {self.view.state.current_turn.round}"


class ChaseWords(FreeWords):
    """A round with the gaps to the quarry."""

    def advice(self) -> list[str]:
        return chase.gaps(self.view)

    board_notes = advice


def is_seen(rules: Rules, state: Encounter, side: Side) -> bool:
    """Whether the table can see somebody on a side who is in the fight."""
    cast = state.characters.values()
    return any(c.side == side and not c.hidden and not is_out(rules, c) for c in cast)


def suggested(view: SidesView) -> list[SidesCharacter]:
    """Those whom the table can see who may take this turn, likeliest first."""
    return view.derived(_suggested)


def _suggested(view: SidesView) -> list[SidesCharacter]:
    seen = view.of(view.state.public())
    turn, may_act = seen.state.current_turn, game_of(view).order.may_act
    first, last = _with_first_refusal(view), turn.last.get(turn.side, ())
    return sorted(
        [c for c in seen.state.characters.values() if may_act(seen, c) and not view.is_away(c)],
        key=lambda c: (c.id not in first, c.id in last, c.id not in turn.targeted, c.tally.turns),
    )


def _with_first_refusal(view: SidesView) -> set[int]:
    targeted = view.state.still_here(view.state.current_turn.targeted)
    return {each.id for each in targeted if view.player_of(each) is not None}
