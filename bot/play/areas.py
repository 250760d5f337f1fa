"""Areas once they are added: hiding and removing one, and its time running out."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.encounter.commands import RemoveArea
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Area, Character, ids, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll, verb
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, listed
from bot.play.names import selection


def put(draft: Draft, area: Area) -> None:
    """Replace an area, or add a new one."""
    areas = dict(sorted({**draft.state.areas, area.id: area}.items()))
    draft.state = replace(draft.state, areas=areas)


def _drop(draft: Draft, area: Area) -> None:
    kept = {key: each for key, each in draft.state.areas.items() if key != area.id}
    draft.state = replace(draft.state, areas=kept)


def areas_around(view: EncounterView, character: Character) -> list[Area]:
    """The areas that a character is in, of those that the asker can see."""
    awake = (area for area in view.visible.areas.values() if not area.asleep)
    return [area for area in awake if game_of(view).space.is_inside(view, area, character)]


def take_away(draft: Draft, area: Area) -> None:
    """Remove an area, and say so."""
    if not draft.context.host and area.owner != draft.context.seat:
        raise Refusal(f"{area.name} isn't yours. Whoever added it or a Host can remove it.")
    draft.tell(f"{bold(area.name)} is gone.", secret=draft.state.is_secret(area), news=True)
    _drop(draft, area)


def remove(draft: Draft, command: RemoveArea) -> None:
    """/area remove."""
    take_away(draft, selection.area(draft, command.name))


def expire(draft: Draft, ended: Callable[[Area], bool]) -> None:
    """Remove the areas whose time is up."""
    for area in [each for each in draft.state.areas.values() if ended(each)]:
        draft.tell_expiry(f"{area.name} has ended.", secret=draft.state.is_secret(area))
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
