"""The board: who is where and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.encounter import running
from bot.encounter.decide import fresh_encounter
from bot.encounter.majesty.telling import show_height, show_point
from bot.encounter.reclaimers.trips import Scout
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, name
from bot.language.amounts import show_inches
from bot.language.text import LABEL_BREAK, bold, code, listed
from bot.present import markup, status
from bot.present.post import Button, Post, Press
from bot.present.sketches import in_focus, sketch
from bot.present.war_scroll import war_scroll
from bot.rules import inches, scene
from bot.rules.ruleset import SIDES, Majesty, Reclaimers

_SCROLL_LETTERS = 1_000
_PAGE = markup.CARD_LIMIT - 96


def page_buttons(page: int, count: int, press: Press) -> tuple[Button, ...]:
    """Previous and Next, where there is one. The page goes in the press's second number."""
    steps = (("Previous", page - 1), ("Next", page + 1))
    return tuple(
        Button(f"{label} · page {to + 1} of {count}", press._replace(second=to).id)
        for label, to in steps
        if 0 <= to < count
    )


def paged(rows: list[str], page: int, press: Press) -> tuple[tuple[str, ...], tuple[Button, ...]]:
    """One page of a long list, and the buttons to the others."""
    pages = markup.pages(rows, _PAGE)
    page = min(page, len(pages) - 1)
    return pages[page], page_buttons(page, len(pages), press)


def board(
    encounter: int, table: Table[Any], *, ended: bool, page: int = 0, private: bool = False
) -> Post:
    """The board, in the view of whoever the table is laid for."""
    if ended:  # nobody is up any more
        table = Table(table.rules, replace(table.state, pressured=False), table.context)
    state, rules = table.view, table.rules
    title = LABEL_BREAK.join([bold(state.name), rules.title] if state.name else [bold(rules.title)])
    lines = [title, "This encounter has ended." if ended else status.who_is_up(table)]
    if isinstance(rules, Majesty) and not ended:
        lines += war_scroll(rules, state, _SCROLL_LETTERS) + status.standing_ready(table)
    if state.settings != fresh_encounter(rules, None).settings:
        lines.append(f"Settings: {running.describe(state.game, state.settings)}.")
    if not state.characters and not ended:
        lines.append(f"Players {code('/join')}; the Host adds foes with {code('/host add')}.")
    card, buttons = paged(list(_rows(table)), page, Press(encounter, "board"))
    if not private and not ended:
        buttons += (
            Button("Map", Press(encounter, "map").id),
            Button("Log", Press(encounter, "log").id),
        )
    picture = sketch(table) if not private else None
    return Post(lines=tuple(lines), card=card, buttons=buttons, private=private, sketch=picture)


def _rows(table: Table[Any]) -> Iterator[str]:
    view, focus = table.view, in_focus(table)
    scout = Scout(table) if isinstance(table.rules, Reclaimers) else None

    def whereabouts(thing: Thing) -> list[str]:
        return _in_scene(scout, thing, focus) if scout else _on_field(thing, focus)

    if focus and len(view.things) > 1:
        yield f"Distances are from {name(focus)}."
    for side in SIDES:
        cast = [character for character in view.characters.values() if character.side == side]
        yield from [bold(side.capitalize())] * bool(cast)
        for character in cast:
            facts = [name(character), *whereabouts(character), *_condition(table, character)]
            yield ("▶ " if view.is_up(character) else "") + LABEL_BREAK.join(facts)
    yield from [bold("Places")] * bool(view.places)
    yield from (LABEL_BREAK.join([p.name, *whereabouts(p)]) for p in view.places.values())
    if scout:
        yield from _links(scout)


def _on_field(thing: Thing, focus: Character | None) -> list[str]:
    facts = [show_point(thing.at), show_height(thing.at[2])]
    if focus and focus.id != thing.id:
        apart = show_inches(inches.distance(focus.at, thing.at))
        facts.insert(0, f"{apart} {inches.bearing(focus.at, thing.at) or ''}".strip())
    return list(filter(None, facts))


def _in_scene(scout: Scout, thing: Thing, focus: Character | None) -> list[str]:
    facts = []
    if focus and focus.id != thing.id:
        chain = scout.chain(focus, thing)
        facts.append(scout.show(chain.metres, estimate=chain.estimate) if chain else "not measured")
    if isinstance(thing, Character):
        place = scout.state.places.get(thing.spot)
        facts += [f"at {place.name}"] if place else []
        facts.append(f"Agility {thing.agility}")
    return facts


def _condition(table: Table[Any], character: Character) -> list[str]:
    facts = ["hidden"] * character.hidden + ["away"] * (
        table.is_away(character) and not character.hidden
    )
    if isinstance(table.rules, Majesty) and table.state.pressured:
        facts += [f"{character.budget.ap} AP left"] * table.state.is_up(character)
        facts += [f"carries {character.carry} AP"] * bool(character.carry)
    effects = status.effects_of(table, character)
    return facts + [", ".join(effects)] * bool(effects)


def _links(scout: Scout) -> Iterator[str]:
    """The links between named places, whoever may be standing along them."""
    places = scout.state.places
    shown = {key: link for key, link in scout.state.links.items() if not link.secret}
    rows = []
    for link in scene.tidied(shown, places).values():
        if link.a in places and link.b in places:
            past = f", past {listed(sorted(o.name for o in link.obstacles))}" * bool(link.obstacles)
            a, b = sorted((link.a, link.b))
            way = scout.show(link.metres, estimate=link.estimate)
            rows.append((a, b, f"{places[a].name} – {places[b].name}: {way}{past}"))
    yield from [bold("Links")] * bool(rows)
    yield from (text for *_, text in sorted(rows))
