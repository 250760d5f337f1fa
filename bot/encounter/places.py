"""The part of /host place that every game shares."""

from bot.encounter import name_rules, selection
from bot.encounter.commands import SetPlace
from bot.encounter.draft import Draft
from bot.encounter.state import Character, P, Place
from bot.language.refusal import Refusal
from bot.language.text import bold, code, fold


def requested_place(draft: Draft[Character, P], command: SetPlace) -> tuple[str, P | None]:
    """The place's name, now claimed if it is new, and the place if it is here already."""
    text = name_rules.checked(draft, selection.typed_name(command.name))
    known = next((p for p in draft.state.places.values() if fold(p.name) == fold(text)), None)
    if known and command.at is None:
        raise Refusal(f"{known.name} is already a place. Give {code('at:')} to move it.")
    if not known:
        name_rules.claim(draft, text)
    return text, known


def tell_placed(draft: Draft, place: Place, where: str, *, moved: bool) -> None:
    """Say where a place is."""
    text = f"{bold(place.name)} is {'now' if moved else 'a place'} {where}"
    draft.tell(f"{text.strip()}.", news=True)
