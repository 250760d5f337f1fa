"""Host…: first what to do, then to whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import Area, Character, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.text import plain
from bot.play import counters
from bot.play.controls import forms
from bot.play.names import selection
from bot.present import status
from bot.present.controls import LIBRARY, PANEL, Controls
from bot.present.post import MOST_ENTRIES, Button, Entry, Menu, Post


@dataclass(frozen=True, slots=True)
class _Task:
    label: str
    question: str
    suits: Callable[[EncounterView, Character], bool] = lambda _view, _character: True
    suits_area: Callable[[Area], bool] = lambda _area: False


def _stands(view: EncounterView, character: Character) -> bool:
    return not is_out(view.rules, character)


_TASKS = {
    "own": _Task(
        "Play…", "Whom do you play?", lambda view, c: game_of(view).order.may_act(view, c)
    ),
    "defeat": _Task(
        "Defeated…",
        "Who is Defeated?",
        lambda view, c: _stands(view, c) and view.rules.defeat_effect is not None,
    ),
    "wear": _Task(
        "Wear…",
        "Who takes Wear?",
        lambda view, c: _stands(view, c) and bool(view.rules.listed_counters),
    ),
    "counter": _Task("Change a counter…", "Whose counter changes?"),
    "effect": _Task("Add an effect…", "Who gets the effect?"),
    "lift": _Task("Lift an effect…", "Whose effect ends?", lambda _, c: bool(c.effects)),
    "push": _Task("Push…", "Who is pushed?"),
    "put": _Task("Put…", "Who is put somewhere else?"),
    "reveal": _Task("Reveal…", "Who is revealed?", lambda _, c: c.hidden, lambda a: a.hidden),
    "hide": _Task("Hide…", "Who is hidden?", lambda _, c: not c.hidden, lambda a: not a.hidden),
    "give": _Task(
        "Give the turn…",
        "Who is up?",
        lambda view, c: (
            view.state.takes_turns
            and _stands(view, c)
            and not view.state.is_up(c)
            and c.side != "bystanders"
        ),
    ),
    "remove": _Task("Remove…", "Who or what leaves the scene?", suits_area=lambda _: True),
}
TASKS = frozenset(_TASKS)


def _suited(view: EncounterView, task: _Task) -> list[list[Character]]:
    """Those whom a task suits, the Host's own first. A pack is listed if it suits them all."""
    found = []
    for pack in selection.group_by_pack(view.state.characters.values()):
        for part in by_secrecy(pack):
            members = [character for character in part if task.suits(view, character)]
            found += [[member] for member in members]
            found += [members] if len(members) > 1 else []
    return sorted(found, key=lambda cast: not view.is_mine(cast[0]))


def panel(controls: Controls, head: int | None, said: Sequence[str] = ()) -> Post:
    """What a Host can do just now. `head` is the step that Undo would take back."""
    view, cast = controls.view, controls.view.state.characters.values()
    tasks = (
        Button(task.label, controls.press("who", stamp=key))
        for key, task in _TASKS.items()
        if any(task.suits(view, character) for character in cast)
        or any(map(task.suits_area, view.state.areas.values()))
    )
    undo = () if head is None else (Button("Undo", controls.press("undo", head, 1)),)
    pressured = view.state.pressured
    more = (
        Entry("Add foes", controls.press("add")),
        Entry("Add hidden foes", controls.press("add", 0, forms.HIDDEN_FOES)),
        Entry(LIBRARY, controls.press("library")),
        Entry("Add bystanders", controls.press("add", 0, forms.BYSTANDERS)),
        Entry("Add a place", controls.press("place")),
        *(
            controls.entry(replace(each, tap=replace(each.tap, stamp=PANEL)))
            for each in game_of(view).controls.host_entries(view)
        ),
        _secret_turns(controls),
        Entry("Rule on the last move", controls.press("rule")),
        Entry(
            *(
                ("Pause", controls.press("pause"))
                if pressured
                else ("Begin", controls.press("begin"))
            )
        ),
        Entry("End the encounter", controls.press("finish"), "With a recap; it can be reopened"),
    )
    return Post(
        lines=(*said, status.who_is_up(view)),
        buttons=(*tasks, *undo),
        rows=(Menu("More…", more),),
        private=True,
    )


def _secret_turns(controls: Controls) -> Entry:
    if controls.view.state.settings.secret_turns == "pass":
        return Entry("Wait for hidden turns", controls.press("unseen", 0, 1, "wait"))
    passing = controls.press("unseen", 0, 1, "pass")
    return Entry("Let hidden turns pass", passing, "Nobody sees that they exist")


def whom(controls: Controls, key: str, page: int) -> Post:
    """A page of those whom a task suits."""
    view, task = controls.view, _TASKS[key]
    entries = [entry for cast in _suited(view, task) for entry in _entries(controls, key, cast)]
    areas = filter(task.suits_area, view.state.areas.values())
    entries += [Entry(area.name, controls.press(key, 0, area.id), "An area") for area in areas]
    pages = [entries[at : at + MOST_ENTRIES] for at in range(0, len(entries), MOST_ENTRIES)]
    buttons = [Button("Back", controls.press("host"))]
    if not pages:
        return Post(lines=("There is nobody for that now.",), buttons=tuple(buttons), private=True)
    page %= len(pages)
    if len(pages) > 1:
        label = f"Next · page {(page + 1) % len(pages) + 1} of {len(pages)}"
        buttons.append(Button(label, controls.press("who", 0, page + 1, key)))
    rows = (Menu(task.question, tuple(pages[page])), tuple(buttons))
    return Post(lines=(task.question,), rows=rows, private=True)


def _entries(controls: Controls, key: str, cast: list[Character]) -> list[Entry]:
    view, first = controls.view, cast[0]
    if key == "lift":
        return [
            Entry(
                f"{first.name}: {effect.name}", controls.about(key, cast, fingerprint(effect.name))
            )
            for effect in (first.effects if len(cast) == 1 else ())
        ]
    label = f"All of {first.pack} ({len(cast)})" if len(cast) > 1 else plain(group(cast))
    facts = [
        "hidden" if first.hidden else "",
        *(map(counters.describe, first.counters) if len(cast) == 1 else ()),
        *(status.effects_of(view, first) if len(cast) == 1 else ()),
    ]
    mark = PANEL if forms.opens_a_form(key) else ""
    return [Entry(label, controls.about(key, cast, mark), ", ".join(filter(None, facts)))]
