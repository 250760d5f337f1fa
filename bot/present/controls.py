"""The controls with which a turn is played and a fight is set up."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from bot.encounter.control import Control, ForCast
from bot.encounter.events import Acted, Event
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import Shortcut, fingerprint
from bot.encounter.state import Character, Encounter, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.labels import LABEL_BREAK
from bot.language.text import capitalised, plain
from bot.play.cast import resting, sheets
from bot.play.controls import forms, host_taps
from bot.play.controls.counter_forms import WearForm
from bot.play.controls.taps import movers
from bot.play.names import selection
from bot.present import menus, status
from bot.present.buttons import (
    HostPanel,
    HostTask,
    Interrupt,
    LibraryMenus,
    OpenMap,
    OwnControls,
    Pad,
    Reactions,
    Targets,
    Undo,
)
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

T = TypeVar("T")
GO, DO, TARGET, MOVE, HOST = "Go to…", "Do…", "Target…", "Move…", "Host…"
LIBRARY, REACT, INTERRUPT = "From library", "React…", "Interrupt"
OPEN_MAP, CLOSE_MAPS = "Open map", "Close all maps"
_WEAR_BUTTONS = 2
_JOINING = 12  # packmates offered for adding, which leaves a menu room for other characters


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

    def menu(self, title: str, offered: Iterable[Shortcut]) -> Menu:
        """As many offers as a menu holds."""
        entries = (
            self.entry(LABEL_BREAK.join(filter(None, [e.label, e.aside])), e.control, e.note)
            for e in islice(offered, MOST_ENTRIES)
        )
        return Menu(title, tuple(entries))

    def page(
        self, items: Sequence[T], asked: HostTask | Targets
    ) -> tuple[Sequence[T], tuple[Button, ...]]:
        """The menu's worth that a control asks for, and any button to the next."""
        count = math.ceil(len(items) / MOST_ENTRIES)
        if count < 2:
            return items, ()
        start, later = asked.page % count * MOST_ENTRIES, (asked.page + 1) % count
        turn = self.button(f"Next · page {later + 1} of {count}", replace(asked, page=later))
        return items[start : start + MOST_ENTRIES], (turn,)

    def menus(self, offered: menus.Menus) -> tuple[Row, ...]:
        """Go to… and Do…."""
        return self.menu(GO, offered[0]), self.menu(DO, offered[1])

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
        loss = game_of(view).controls.loss
        return tuple(
            self.button(f"{loss} on {target.name}…", WearForm(character=target.id))
            for target in list(struck.values())[:_WEAR_BUTTONS]
        )

    def at_start(self, undo: int | None = None) -> tuple[Button, ...]:
        """The likeliest move of whoever is up, and Pass."""
        if not self.view.state.pressured:
            return ()
        return self._with_undo(game_of(self.view).controls.shortcuts_at_start(self.view), undo)

    def out_of_turn(self, before: Encounter | None) -> tuple[Button, ...]:
        """What somebody may do about the last move or action. Older chances share a button."""
        offered = game_of(self.view).controls.out_of_turn(self.view, before)
        shown = shortcut_buttons(self.encounter, (e for e in offered if not e.spare), self.card)
        return shown if len(shown) == len(offered) else (*shown, self.button(REACT, Reactions()))

    def after_move(
        self, cast: list[Character], undo: int | None, *, on_card: bool = False
    ) -> tuple[Button, ...]:
        """What usually follows a move, with Undo for the step of that version."""
        offered = game_of(self.view).controls.shortcuts_after_move(self.view, cast)
        return self._with_undo([each for each in offered if not (on_card and each.spare)], undo)

    def _with_undo(self, offered: list[Shortcut], undo: int | None) -> tuple[Button, ...]:
        buttons = shortcut_buttons(self.encounter, offered, self.card)
        likeliest = sum(button.style == "primary" for button in buttons)
        back = () if undo is None else (self.button("Undo", Undo(step=undo)),)
        return (*buttons[:likeliest], *back, *buttons[likeliest:])

    def target(self, cast: Sequence[Character] = ()) -> Button:
        """Target…; with no cast, for whoever taps it."""
        return self.button(TARGET, Targets().of(cast))

    def _target_and_pad(self, cast: list[Character]) -> tuple[Button, ...]:
        pad = (self.button(MOVE, Pad().of(cast)),) if game_of(self.view).controls.has_pad else ()
        return (self.target(cast), *pad)

    def open_map(self) -> Button:
        """Open map, which is left out as a post is sent if the live map is off."""
        return self.button(OPEN_MAP, OpenMap())

    def setup(self) -> tuple[Row, ...]:
        """Join and, for Hosts, what else a fight needs before it begins."""
        join = self.button("Join", forms.JoinForm(), "primary")
        adding = (join, *self._adding(), self.button(LIBRARY, LibraryMenus()))
        own = shortcut_buttons(self.encounter, game_of(self.view).controls.setting_up(self.view))
        return adding, (*own, *self._running(), self.open_map())

    def _adding(self) -> tuple[Button, ...]:
        return (
            self.button("Add foes", forms.AddForm()),
            self.button("Add hidden foes", forms.AddForm(hidden=True)),
        )

    def _running(self) -> tuple[Button, ...]:
        begin = self.button("Begin", host_taps.Begin(), "primary")
        host = self.button(HOST, HostPanel(apart=True))
        return (host,) if self.view.state.pressured else (begin, host)

    def for_table(self) -> tuple[Row, ...]:
        """The rows beneath a card's buttons. Where several may play, the menus open in private."""
        view, state, order = self.view, self.view.visible, game_of(self.view).order
        if not state.pressured:
            return self.setup()
        up = [each for each in state.up if order.may_act(view, each)]
        last, shared = [self.button(HOST, HostPanel()), self.open_map()], order.shares_turns(view)
        able = [] if shared else [c for c in state.characters.values() if order.may_act(view, c)]
        if len(able) > len(up):
            last.insert(0, self.button(INTERRUPT, Interrupt()))
        if shared or not up:
            going, doing = self.button(GO, OwnControls()), self.button(DO, OwnControls(twin=True))
            return ((self.target(), going, doing, *last),)
        offered = menus.short(view, up, others=len(able) > 1)
        return (*self.menus(offered), (*self._target_and_pad(up), *last))

    def somebody_else(self, cast: list[Character], control: ForCast) -> tuple[Row, ...]:
        """The same control for the asker's others: the rest of a pack, one more of it, and each."""
        view, pack = self.view, selection.packmates(self.view, cast[0])
        playable = selection.playable(view)
        mine = {each.id for part in playable for each in part}
        pack = [each for each in pack if each.id in mine]
        rest = [each for each in pack if not each.deeds]
        parts = [(f"Play the rest: {group(rest)}", rest)] if 0 < len(rest) < len(pack) else []
        joining = [each for each in pack if each.id not in ids(cast)][:_JOINING]
        parts += [(f"Add {each.name}", [*cast, each]) for each in joining]
        parts += [(f"Play {group(each)}", each) for each in playable]
        offered: dict[Control, Shortcut] = {}  # no two entries of a menu may be the same control
        for label, part in parts[: 2 * MOST_ENTRIES]:
            theirs = control.of(part)
            # A control can't name every part of a very large pack.
            if ids(part) != ids(cast) and len(movers(view, theirs)) == len(part):
                offered.setdefault(theirs, Shortcut(plain(label), theirs))
        return (self.menu(menus.SOMEBODY_ELSE, offered.values()),) if offered else ()

    def own(
        self,
        cast: list[Character],
        said: Sequence[str] = (),
        undo: int | None = None,
        *,
        full: bool = False,
    ) -> Post:
        """One character's or one pack's controls, in private."""
        view, cast = self.view, by_secrecy(cast)[0]
        lines = [*said] or [status.who_is_up(view)]
        if ids(cast) != ids(view.visible.up):
            lines.append(f"These controls are for {group(cast)}.")
        offered = menus.full(view, cast) if full else menus.short(view, cast)
        return Post(
            lines=tuple(lines),
            buttons=(*self.after_move(cast, undo), *self._target_and_pad(cast)),
            rows=(*self.menus(offered), *self.somebody_else(cast, OwnControls())),
            private=True,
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
        more: tuple[Button, ...] = ()
        if forms.more_figures(self.view, cast[0]):
            more = (self.button("More figures…", forms.FiguresForm().of(cast)),)
        if cast[0].owner is not None:
            instead = self.button("Play somebody else…", forms.InsteadForm().of(cast))
            return (*self._words(cast), (*self.rested(cast), *more, instead))
        spots = game_of(self.view).controls.placings(self.view, cast)[: MOST_ENTRIES - 1]
        entries = [
            self.entry(capitalised(at), host_taps.Stand(at=fingerprint(at)).of(cast))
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
        return (where, *self._words(cast), (*more, switch), (*self._adding(), *self._running()))

    def rested(self, cast: list[Character]) -> tuple[Button, ...]:
        """For a player's character that has come back with less than it could have."""
        return tuple(
            self.button("Rested", host_taps.Rested(character=c.id, stamp=resting.stamp(c)))
            for c in cast[:1]
            if c.owner is not None and resting.needs_rest(c)
        )

    def _words(self, cast: list[Character]) -> tuple[Row, ...]:
        def entry(stat: str, word: str) -> Entry:
            label = f"{capitalised(stat)}: {word}"
            return self.entry(label, host_taps.ChooseWord(choice=fingerprint(stat, word)).of(cast))

        return tuple(
            Menu(f"{capitalised(stat)}…", tuple(entry(stat, w) for w in words[:MOST_ENTRIES]))
            for stat, words in sheets.word_stats(self.view).items()
        )
