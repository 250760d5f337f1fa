"""Where play stands, in words."""

from bot.encounter.state import is_out
from bot.encounter.wording import group, name, verb
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter, MajestyView
from bot.language.amounts import show_inches, show_number, show_range
from bot.language.text import bold, listed
from bot.parts.budgets.points.prices import reach
from bot.parts.budgets.points.words.pack_text import span
from bot.parts.orders.war_scroll.advance import position_name
from bot.parts.orders.war_scroll.table import war_scroll
from bot.present.status import HOST_IS_UP, MOST_NAMED, effects_of

_SCROLL_LETTERS = 900


def who_is_up(view: MajestyView) -> str:
    """Who is up, with what, and where on the War Scroll."""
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
    return f"{text} · {position_name(view.state.current_turn)}"


def standing_ready(view: MajestyView) -> list[str]:
    """Who holds AP for a use out of turn."""
    ready = [
        c for c in view.visible.characters.values() if c.budget.ready is not None and c.budget.ap
    ]
    ready = [c for c in ready if not is_out(view.rules, c)]
    if not ready or not view.state.pressured:
        return []
    held = (
        f"{name(c)} with {c.budget.ap} AP"
        + (f" (“{c.budget.ready}”)" if c.budget.ready and len(ready) < 3 else "")
        for c in ready
    )
    return [f"Standing ready: {listed(held, most=MOST_NAMED)}."]


def cycle_heading(view: MajestyView) -> list[str]:
    """A new Cycle opens with the War Scroll."""
    title = bold(f"Cycle {view.state.current_turn.cycle}")
    return [title, *war_scroll(view.rules, view.visible, _SCROLL_LETTERS)]


def progress(state: MajestyEncounter) -> str:
    """The Cycle that the fight reached."""
    return f", in Cycle {max(1, state.turn.cycle)}" if state.turn else ""


def totals(_view: MajestyView, cast: list[MajestyCharacter]) -> list[str]:
    """Inches moved and AP spent. A pack's are each member's, not their sum."""
    each = " each" if len(cast) > 1 else ""
    moved, spent = span(c.tally.moved for c in cast), show_range(c.tally.spent for c in cast)
    return [f"moved {moved}{each}", f"spent {spent} AP{each}"]
