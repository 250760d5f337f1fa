"""The part of /area that every game shares: names, owners, durations and secrets."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from bot.encounter.commands import AddArea, RemoveArea
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Area, Character, ids, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll, verb
from bot.language.amounts import in_range
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import bold, clean, code, echo, fold, listed
from bot.play.names import name_rules, selection
from bot.rules import limits

_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")


def find(view: EncounterView, text: str) -> Area:
    """The area with that name, in the asker's view."""
    known = view.visible.areas.values()
    if not known:
        raise Refusal(f"There is no area here. {code('/area add')} makes one.")
    area = Names((each.name, each) for each in known).find(selection.typed_name(text), "an area")
    if view.state.is_secret(area):
        view.hidden_named.add(area.id)
    return area


def requested(draft: Draft, command: AddArea) -> Area:
    """All of a new area but its shape and effect, once the asker is seen to be allowed it."""
    host, state = draft.context.host, draft.state
    own = [c for c in draft.visible.characters.values() if draft.is_mine(c)]
    able = [character for character in own if game_of(draft).order.may_act(draft, character)]
    if not host and (not able or command.hidden):
        raise Refusal(
            "Only a Host can hide an area."
            if able
            else "Players add an area in their own turn. Wait for yours, or ask the Host."
        )
    if command.at is not None and command.on is not None:
        raise Refusal(f"Give {code('at')} for a fixed area or {code('on')} for one that follows.")
    if command.affects != "everyone" and command.effect is None and command.amount is None:
        raise Refusal(
            f"{code('affects')} says whom an effect is for. Add {code('effect:')} or "
            f"{code('amount:')}, or leave it out."
        )
    bearers = selection.characters(draft, command.on) if command.on is not None else []
    if len(bearers) > 1:
        raise Refusal(f"An area follows one character. Name one, such as {bearers[0].name}.")
    secret = command.hidden or any(bearer.hidden for bearer in bearers)
    # Hidden areas take no room from players, who would learn of them by it, but all are stored.
    counted = len((state if host else state.public()).areas)
    if counted >= limits.AREAS or len(state.areas) >= limits.STORED_AREAS:
        raise Refusal(f"The limit is {limits.AREAS} areas. {code('/area remove')} makes room.")
    text = _free_name(draft, name_rules.checked(draft, command.name), secret=secret)
    name_rules.claim(draft, text, hidden=secret)
    draft.keeps_options_private = secret
    candidates = [*bearers, *(c for c in state.up if not c.hidden), *([] if host else able)]
    if command.turns is not None:
        in_range(command.turns, "turns", 1, limits.FIGURE)
        if not candidates:
            raise Refusal(
                f"{code('turns')} counts the turns of whoever is up or is followed, and that is "
                f"nobody. Give {code('on:')}, or leave it out."
            )
    return Area(
        id=draft.new_id(),
        name=text,
        on=bearers[0].id if bearers else None,
        affects=command.affects,
        hidden=command.hidden,
        owner=None if host else draft.context.seat,
        turns=command.turns,
        keeper=candidates[0].id if command.turns else None,
    )


def kind(text: str) -> str:
    """An area's name less its number. An effect that is named for it is then counted once."""
    numbered = _NUMBERED.fullmatch(text := clean(text))
    return numbered[1] if numbered else text


def _free_name(view: EncounterView, text: str, *, secret: bool) -> str:
    """A second Mud is Mud 2. A visible area takes no notice of hidden ones."""
    rivals = view.state if secret else view.state.public()
    first = next((a.name for a in rivals.areas.values() if fold(a.name) == fold(text)), None)
    if first is None:
        return text
    taken = {fold(thing.name) for thing in (*rivals.things, *rivals.areas.values())}
    taken |= {fold(c.pack) for c in rivals.characters.values() if c.pack}
    numbered = _NUMBERED.fullmatch(first)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (first, 1)
    names = (f"{stem[: limits.NAME]} {n}" for n in count(number + 1))
    return next(each for each in names if fold(each) not in taken)


def put(draft: Draft, area: Area) -> None:
    """Replace an area, or add a new one."""
    areas = dict(sorted({**draft.state.areas, area.id: area}.items()))
    draft.state = replace(draft.state, areas=areas)


def tell_inside(draft: Draft, area: Area, inside: Sequence[Character]) -> None:
    """Say who is in an area that is new to the table, or to the Host."""
    secret = draft.state.is_secret(area)
    if all(character.hidden for character in inside) and not (secret and inside):
        draft.tell("Nobody is inside.", secret=secret)
    for part in by_secrecy(inside):
        # A Host may read of the hidden in a message of its own, so that names the area.
        label = f"Hidden inside {area.name}" if part[0].hidden else "Inside"
        draft.tell(f"{label}: {roll(part)}.", secret=secret)


def _drop(draft: Draft, area: Area) -> None:
    kept = {key: each for key, each in draft.state.areas.items() if key != area.id}
    draft.state = replace(draft.state, areas=kept)


def take_away(draft: Draft, area: Area) -> None:
    """Remove an area, and say so."""
    if not draft.context.host and area.owner != draft.context.seat:
        raise Refusal(f"{area.name} isn't yours. Whoever added it or a Host can remove it.")
    draft.tell(f"{bold(area.name)} is gone.", secret=draft.state.is_secret(area), news=True)
    _drop(draft, area)


def remove(draft: Draft, command: RemoveArea) -> None:
    """/area remove."""
    take_away(draft, find(draft, command.name))


def expire(draft: Draft, ended: Callable[[Area], bool]) -> None:
    """Remove the areas whose time is up."""
    for area in [each for each in draft.state.areas.values() if ended(each)]:
        line = draft.line(f"{area.name} has ended.", secret=draft.state.is_secret(area))
        draft.report.closing.append(line)
        draft.report.expiries.append(line)
        draft.spread(line)
        _drop(draft, area)


def count_down(draft: Draft, cast: Iterable[Character]) -> None:
    """One of each character's turns has gone by."""
    keepers = ids(cast)
    for area in draft.state.areas.values():
        if area.turns and area.keeper in keepers:
            put(draft, replace(area, turns=area.turns - 1))
    expire(draft, lambda area: area.turns == 0)


def settle(draft: Draft) -> None:
    """An area with no duration sleeps while the character that it follows is out."""
    changed: dict[tuple[bool, bool], list[tuple[Area, Character]]] = {}
    for area in draft.state.areas.values():
        if area.on and not (area.turns or area.ends_with_the_fight):
            bearer = draft.state.characters[area.on]
            if (out := is_out(draft.rules, bearer)) != area.asleep:
                put(draft, replace(area, asleep=out))
                changed.setdefault((draft.state.is_secret(area), out), []).append((area, bearer))
    for (secret, out), borne in changed.items():
        names, cast = [area.name for area, _ in borne], list({c.id: c for _, c in borne}.values())
        s = "s" if len(names) == 1 else ""
        why = f"while {roll(cast)} {verb(cast, 'is', 'are')} out"
        does = f"sleep{s} {why}" if out else f"wake{s}"
        draft.tell(f"{listed(names, most=4)} {does}.", secret=secret, news=True)


def leave_with(draft: Draft, cast: list[Character]) -> None:
    """An area goes with the character that it follows, or whose turns time it."""
    for area in list(draft.state.areas.values()):
        if gone := next((c for c in cast if c.id in (area.on, area.keeper)), None):
            secret = draft.state.is_secret(area)
            with_whom = "" if gone.hidden and not secret else f" with {name(gone)}"
            draft.tell(f"{area.name} is gone{with_whom}.", secret=secret)
            _drop(draft, area)


def called(view: EncounterView, text: object) -> Area | None:
    """The area with exactly this name, in the asker's view."""
    wanted = fold(text) if isinstance(text, str) else None
    return next((a for a in view.visible.areas.values() if fold(a.name) == wanted), None)


def hide(draft: Draft, area: Area, *, hidden: bool) -> None:
    """/host hide and /host reveal, for an area."""
    if area.hidden == hidden:
        bearer = draft.state.characters.get(area.on or 0)
        if bearer and bearer.hidden and not hidden:
            raise Refusal(f"{area.name} follows the hidden {bearer.name}. Reveal that character.")
        raise Refusal(f"{echo(area.name)} is {'already' if hidden else 'not'} hidden.")
    put(draft, area := replace(area, hidden=hidden))
    told = f"is hidden until {code('/host reveal')}." if hidden else "is revealed!"
    draft.tell(f"{bold(area.name)} {told}", secret=draft.state.is_secret(area), news=True)
