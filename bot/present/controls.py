"""The controls with which a turn is played and a fight is set up."""

from collections.abc import Iterable, Sequence

from bot.encounter.commands import Tap
from bot.encounter.events import Acted, Event
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import Shortcut, fingerprint, form_tap, priced_tap
from bot.encounter.state import Character, Encounter, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.text import plain
from bot.play.cast import stat_words
from bot.play.controls import forms
from bot.play.names import selection
from bot.present import status
from bot.present.post import MOST_ENTRIES, Button, Entry, Menu, Post, Press, Row, shortcut_buttons

GO, DO, MOVE, HOST = "Go to…", "Do…", "Move…", "Host…"
LIBRARY = "From library"
NEWCOMERS = "new"  # marks a form that newcomers' controls open
PANEL = "panel"  # and one that the Host's panel opens
_WEAR_BUTTONS = 2
_AREAS_OFFERED = 3


class Controls:
    """Makes one encounter's controls. Private ones carry the `card` that they were opened from."""

    def __init__(self, encounter: int, view: EncounterView, card: int = 0) -> None:
        self.encounter, self.view, self.card = encounter, view, card

    def press(self, verb: str, first: int = 0, second: int = 0, stamp: str = "") -> str:
        """The id of a control."""
        return Press(self.encounter, verb, first, second, stamp, self.card).id

    def about(self, verb: str, cast: Sequence[Character], stamp: str = "") -> str:
        """The id of a control for a character or its pack."""
        return self._id(priced_tap(verb, cast, None, stamp))

    def _id(self, tap: Tap) -> str:
        return Press.of(self.encounter, tap, self.card).id

    def entry(self, shortcut: Shortcut) -> Entry:
        """A shortcut as a menu shows it."""
        return Entry(shortcut.label, self._id(shortcut.tap), shortcut.note)

    def _menu(self, title: str, offered: list[Shortcut], *last: Shortcut) -> Menu:
        return Menu(title, tuple(map(self.entry, [*offered[: MOST_ENTRIES - len(last)], *last])))

    def menus(self, cast: list[Character]) -> tuple[Row, ...]:
        """Go to… and Do…, each ending in a form for whatever it doesn't list."""
        view, game = self.view, game_of(self.view)
        elsewhere = Shortcut("Somewhere else…", form_tap("move", cast), note="Type where to")
        other = Shortcut("Something else…", form_tap("other", cast), note="Any action or target")
        counter = Shortcut("Counter…", form_tap("counter", cast), note="Set or change a number")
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
            Shortcut(f"Remove {area.name}", Tap(verb="dispel", target=area.id))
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
            Button(f"Wear on {target.name}…", self.about("wear", [target]))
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
        back = () if undo is None else (Button("Undo", self.press("undo", undo)),)
        return (*buttons[:attacks], *back, *buttons[attacks:])

    def _pad(self, cast: list[Character]) -> tuple[Button, ...]:
        return (
            (Button(MOVE, self.about("pad", cast)),) if game_of(self.view).controls.has_pad else ()
        )

    def setup(self) -> tuple[Row, ...]:
        """Join and, for Hosts, what else a fight needs before it begins."""
        join = Button("Join", self.press("join"), "primary")
        return (join, *self._adding(), Button(LIBRARY, self.press("library"))), self._running()

    def _adding(self) -> tuple[Button, ...]:
        return (
            Button("Add foes", self.press("add")),
            Button("Add hidden foes", self.press("add", 0, forms.HIDDEN_FOES)),
        )

    def _running(self) -> tuple[Button, ...]:
        begin = Button("Begin", self.press("begin"), "primary")
        return (
            *(() if self.view.state.pressured else (begin,)),
            Button(HOST, self.press("host", 1)),  # the 1 says that this message is no card
        )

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
        host = Button(HOST, self.press("host"))
        if not cast:
            return ((Button(GO, self.press("own")), Button(DO, self.press("own", 0, 1)), host),)
        others = len(cast) > 1 or any(
            game_of(view).order.may_act(view, c)
            for c in state.characters.values()
            if c.id != cast[0].id
        )
        more = (Button("Somebody else…", self.press("own")),) if others else ()
        return (*self.menus(cast), (*self._pad(cast), *more, host))

    def own(self, cast: list[Character], said: Sequence[str] = (), undo: int | None = None) -> Post:
        """One character's or one pack's controls, in private."""
        view = self.view
        cast = by_secrecy(cast)[0]
        others = [each for each in selection.playable(view) if ids(each) != ids(cast)]
        entries = (Entry(f"Play {plain(group(each))}", self.about("own", each)) for each in others)
        who = (Menu("Somebody else…", tuple(entries)[:MOST_ENTRIES]),) if others else ()
        lines = [*said] or [status.who_is_up(view)]
        if ids(cast) != ids(view.visible.up):
            lines.append(f"These controls are for {group(cast)}.")
        buttons = (*self.after_move(cast, undo), *self._pad(cast))
        return Post(
            lines=tuple(lines), buttons=buttons, rows=(*self.menus(cast), *who), private=True
        )

    def newcomers(self, cast: list[Character]) -> tuple[Row, ...]:
        """For those whom a form has just added: what it had no room to ask."""
        if cast[0].owner is not None:
            return self._words(cast)
        spots = game_of(self.view).controls.placings(self.view, cast)[: MOST_ENTRIES - 1]
        entries = [
            Entry(_capitalised(at), self.about("stand", cast, fingerprint(at))) for at in spots
        ]
        entries.append(Entry("Somewhere else…", self.about("put", cast, NEWCOMERS), "Type where"))
        where = Menu("Where they stand…", tuple(entries))
        if cast[0].side == "bystanders":
            return (where, (*self._adding(), *self._running()))
        side = "Make them allies" if cast[0].side == "foes" else "Make them foes"
        switch = Button(side, self.about("side", cast, cast[0].side))
        return (where, *self._words(cast), (switch, *self._adding(), *self._running()))

    def _words(self, cast: list[Character]) -> tuple[Row, ...]:
        def entry(stat: str, word: str) -> Entry:
            label = f"{_capitalised(stat)}: {word}"
            return Entry(label, self.about("choose", cast, fingerprint(stat, word)))

        return tuple(
            Menu(f"{_capitalised(stat)}…", tuple(entry(stat, w) for w in words[:MOST_ENTRIES]))
            for stat, words in stat_words.offered(self.view).items()
        )


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
