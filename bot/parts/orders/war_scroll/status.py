"""Where play stands, in words."""

from bot.encounter.protocols.order import TurnWords
from bot.encounter.state import is_out
from bot.encounter.wording import group, name, verb
from bot.language.amounts import show_inches, show_number, show_range
from bot.language.text import bold, listed
from bot.parts.budgets.points.prices import reach
from bot.parts.orders.war_scroll.state import ScrollView
from bot.parts.orders.war_scroll.table import war_scroll
from bot.present.status import HOST_IS_UP, MOST_NAMED, effects_of
from bot.rules.scroll import segment_name

_CARD_LETTERS = 900
_BOARD_LETTERS = 1_000


class ScrollWords(TurnWords):
    """Where play stands on the War Scroll."""

    view: ScrollView

    def who_is_up(self) -> str:
        view = self.view
        up = [character for character in view.visible.up if not is_out(view.rules, character)]
        if not up:
            return HOST_IS_UP
        aps = show_range(character.budget.ap for character in up)
        each = " each" if len(up) > 1 else ""
        text = f"{group(up)} {verb(up, 'is', 'are')} up with {bold(f'{aps} AP')}{each}"
        if len(up) == 1:
            going = reach(view, up[0])
            if going and going.outline:
                text += f", enough for {show_number(going.least)}–{show_inches(going.most)}"
            elif going and going.ap != going.most:
                text += f", enough for {show_inches(going.most)}"
            if up[0].effects:
                text += f" · {listed(effects_of(view, up[0]), most=4)}"
        return f"{text} · {self.moment()}"

    def standing_ready(self) -> list[str]:
        view = self.view
        holding = (c for c in view.visible.characters.values() if c.budget.ready is not None)
        ready = [c for c in holding if c.budget.ap and not is_out(view.rules, c)]
        if not ready or not view.state.pressured:
            return []
        held = (
            f"{name(c)} with {c.budget.ap} AP"
            + (f" (“{c.budget.ready}”)" if c.budget.ready and len(ready) < 3 else "")
            for c in ready
        )
        return [f"Standing ready: {listed(held, most=MOST_NAMED)}."]

    def round_heading(self) -> list[str]:
        return [bold(self.period()), *war_scroll(self.view.rules, self.view.visible, _CARD_LETTERS)]

    def board_notes(self) -> list[str]:
        table = war_scroll(self.view.rules, self.view.visible, _BOARD_LETTERS)
        return table + self.standing_ready()

    def moment(self) -> str:
        """`Cycle 2 · Segment A`."""
        turn = self.view.state.current_turn
        segment = f" · Segment {segment_name(turn.segment)}" if turn.cycle else ""
        return self.period() + segment

    def period(self) -> str:
        cycle = self.view.state.current_turn.cycle
        return f"Cycle {cycle}" if cycle else "Surprise"

    def progress(self) -> str:
        turn = self.view.state.turn
        return f", in Cycle {max(1, turn.cycle)}" if turn else ""
