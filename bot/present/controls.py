"""The controls with which a turn is played and a fight is set up."""

from collections.abc import Iterable, Sequence

from bot.encounter.control import Control
from bot.encounter.events import Acted, Event
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import Shortcut, fingerprint
from bot.encounter.state import Character, Encounter, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.text import plain
from bot.play.cast import sheets
from bot.play.controls import forms, host_taps
from bot.play.controls.counter_forms import CounterForm, WearForm
from bot.play.names import selection
from bot.present import status
from bot.present.buttons import HostPanel, LibraryMenus, OwnControls, Pad, Undo
from bot.present.post import (
    MOST_ENTRIES,
    Button,
    Entry,
    Menu,
    Post,
    Press,
    Row,
    Style,
    shortcut_buttons,
)

GO, DO, MOVE, HOST = "Go to…", "Do…", "Move…", "Host…"
LIBRARY = "From library"
_WEAR_BUTTONS = 2
_AREAS_OFFERED = 3


class Controls:
    """Makes one encounter's controls. Private ones carry the `card` that they were opened from."""

    def __init__(self, encounter: int, view: EncounterView, card: int = 0) -> None:
        self.encounter, self.view, self.card = encounter, view, card

    def button(self, label: str, control: Control, style: Style = "plain") -> Button:
        """A control as a button."""
        return Button(label, Press(self.encounter, control, card=self.card).id, style)

    def entry(self, label: str, control: Control, note: str = "") -> Entry:
        """A control as a menu shows it."""
        return Entry(label, Press(self.encounter, control, card=self.card).id, note)

    def _menu(self, title: str, offered: list[Shortcut], *last: Shortcut) -> Menu:
        shown = [*offered[: MOST_ENTRIES - len(last)], *last]
        return Menu(title, tuple(self.entry(each.label, each.control, each.note) for each in shown))

    def menus(self, cast: list[Character]) -> tuple[Row, ...]:
        """Go to… and Do…, each ending in a form for whatever it doesn't list."""
        view, game = self.view, game_of(self.view)
        elsewhere = Shortcut("Somewhere else…", forms.MoveForm().of(cast), note="Type where to")
        other = Shortcut("Something else…", forms.ActForm().of(cast), note="Any action or target")
        counter = Shortcut("Counter…", CounterForm().of(cast), note="Set or change a number")
        return (
            self._menu(GO, game.controls.destinations(view, cast), elsewhere),
            self._menu(
                DO, game.controls.actions(view, cast), *self._own_areas(cast[0]), counter, other
            ),
        )

    def _own_areas(self, character: Character) -> list[Shortcut]:
        seat, areas = self.view.player_of(character), self.view.visible.areas.values()
        own = [area for area in areas if seat is not None and area.owner == seat]
        return [
            Shortcut(f"Remove {area.name}", host_taps.Dispel(area=area.id))
            for area in own[-_AREAS_OFFERED:]
        ]

    def wear(self, events: Iterable[Event]) -> tuple[Button, ...]:
        """A form for each opponent or bystander whom these events were aimed at."""
        view, cast = self.view, self.view.visible.characters
        struck = {
            target.id: target
            for event in events
            if isinstance(event, Acted) and event.character in cast
            if (target := cast.get(event.target or 0)) and target.side != cast[event.character].side
        }
        if not view.rules.listed_counters:
            return ()
        return tuple(
            self.button(f"Wear on {target.name}…", WearForm(character=target.id))
            for target in list(struck.values())[:_WEAR_BUTTONS]
        )

    def at_start(self) -> tuple[Button, ...]:
        """The likely moves of whoever is up."""
        offered = (
            game_of(self.view).controls.shortcuts_at_start(self.view)
            if self.view.state.pressured
            else []
        )
        return shortcut_buttons(self.encounter, offered, self.card)

    def out_of_turn(self, before: Encounter | None) -> tuple[Button, ...]:
        """What somebody may do about the last move or action."""
        offered = game_of(self.view).controls.out_of_turn(self.view, before)
        return shortcut_buttons(self.encounter, offered, self.card)

    def after_move(self, cast: list[Character], undo: int | None) -> tuple[Button, ...]:
        """What usually follows a move, with Undo for the step of that version."""
        offered = game_of(self.view).controls.shortcuts_after_move(self.view, cast)
        buttons = shortcut_buttons(self.encounter, offered, self.card)
        attacks = sum(button.style == "primary" for button in buttons)
        back = () if undo is None else (self.button("Undo", Undo(step=undo)),)
        return (*buttons[:attacks], *back, *buttons[attacks:])

    def _pad(self, cast: list[Character]) -> tuple[Button, ...]:
        return (self.button(MOVE, Pad().of(cast)),) if game_of(self.view).controls.has_pad else ()

    def setup(self) -> tuple[Row, ...]:
        """Join and, for Hosts, what else a fight needs before it begins."""
        join = self.button("Join", forms.JoinForm(), "primary")
        return (join, *self._adding(), self.button(LIBRARY, LibraryMenus())), self._running()

    def _adding(self) -> tuple[Button, ...]:
        return (
            self.button("Add foes", forms.AddForm()),
            self.button("Add hidden foes", forms.AddForm(hidden=True)),
        )

    def _running(self) -> tuple[Button, ...]:
        begin = self.button("Begin", host_taps.Begin(), "primary")
        host = self.button(HOST, HostPanel(apart=True))
        return (host,) if self.view.state.pressured else (begin, host)

    def for_table(self, movers: Sequence[Character] = ()) -> tuple[Row, ...]:
        """The rows beneath a public message's buttons. In a chase, the menus are the movers'."""
        view, state = self.view, self.view.visible
        if not state.pressured:
            return self.setup()
        up = [character for character in state.up if game_of(view).order.may_act(view, character)]
        cast = (
            list(movers)
            if not state.takes_turns
            else []
            if game_of(view).order.shares_turns
            else up
        )
        host = self.button(HOST, HostPanel())
        if not cast:
            return (
                (self.button(GO, OwnControls()), self.button(DO, OwnControls(twin=True)), host),
            )
        others = len(cast) > 1 or any(
            game_of(view).order.may_act(view, c)
            for c in state.characters.values()
            if c.id != cast[0].id
        )
        more = (self.button("Somebody else…", OwnControls()),) if others else ()
        return (*self.menus(cast), (*self._pad(cast), *more, host))

    def own(self, cast: list[Character], said: Sequence[str] = (), undo: int | None = None) -> Post:
        """One character's or one pack's controls, in private."""
        view = self.view
        cast = by_secrecy(cast)[0]
        others = [each for each in selection.playable(view) if ids(each) != ids(cast)]
        entries = (
            self.entry(f"Play {plain(group(each))}", OwnControls().of(each)) for each in others
        )
        who = (Menu("Somebody else…", tuple(entries)[:MOST_ENTRIES]),) if others else ()
        lines = [*said] or [status.who_is_up(view)]
        if ids(cast) != ids(view.visible.up):
            lines.append(f"These controls are for {group(cast)}.")
        buttons = (*self.after_move(cast, undo), *self._pad(cast))
        return Post(
            lines=tuple(lines), buttons=buttons, rows=(*self.menus(cast), *who), private=True
        )

    def fresh(self, why: str) -> Post:
        """The refusal of a stale control, with the asker's own controls if they may act."""
        view, said = self.view, [why, status.who_is_up(self.view)]
        cast = next((each for each in selection.playable(view) if view.is_mine(each[0])), None)
        return self.own(cast, said) if cast else Post(lines=tuple(said), private=True)

    def outdated(self) -> Post:
        """The refusal of an earlier release's control, with the set-up or this turn's controls."""
        fresh = self.fresh("That button is stale: an earlier Cubit made it, so nothing changed.")
        if fresh.rows and self.view.state.pressured:
            return fresh
        table = Controls(self.encounter, self.view.for_everyone(), self.card)
        return Post(lines=fresh.lines[:2], rows=table.for_table(), private=True)

    def newcomers(self, cast: list[Character]) -> tuple[Row, ...]:
        """For those whom a form has just added: what it had no room to ask."""
        if cast[0].owner is not None:
            return self._words(cast)
        spots = game_of(self.view).controls.placings(self.view, cast)[: MOST_ENTRIES - 1]
        entries = [
            self.entry(_capitalised(at), host_taps.Stand(at=fingerprint(at)).of(cast))
            for at in spots
        ]
        put = forms.PutForm(for_newcomers=True).of(cast)
        where = Menu(
            "Where they stand…", (*entries, self.entry("Somewhere else…", put, "Type where"))
        )
        if cast[0].side == "bystanders":
            return (where, (*self._adding(), *self._running()))
        foes = cast[0].side == "foes"
        change = host_taps.ChangeSide(side="party" if foes else "foes").of(cast)
        switch = self.button("Make them allies" if foes else "Make them foes", change)
        return (where, *self._words(cast), (switch, *self._adding(), *self._running()))

    def _words(self, cast: list[Character]) -> tuple[Row, ...]:
        def entry(stat: str, word: str) -> Entry:
            label = f"{_capitalised(stat)}: {word}"
            return self.entry(label, host_taps.ChooseWord(choice=fingerprint(stat, word)).of(cast))

        return tuple(
            Menu(f"{_capitalised(stat)}…", tuple(entry(stat, w) for w in words[:MOST_ENTRIES]))
            for stat, words in sheets.word_stats(self.view).items()
        )


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
