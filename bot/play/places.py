"""The part of /host place that every game shares, and telling where something was put."""

from collections.abc import Callable

from bot.encounter.commands import SetPlace
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character, P, Place
from bot.language.refusal import Refusal
from bot.language.text import bold, code, fold
from bot.play.names import name_rules, selection


def requested_place(draft: Draft[Character, P], command: SetPlace) -> tuple[str, P | None]:
    """The place's name, now claimed if it is new, and the place if it is here already."""
    text = name_rules.checked(draft, selection.typed_name(command.name))
    known = next((p for p in draft.state.places.values() if fold(p.name) == fold(text)), None)
    if known and command.at is None:
        raise Refusal(f"{known.name} is already a place. Give {code('at:')} to move it.")
    if not known:
        name_rules.claim(draft, text)
    return text, known


def tell_placed(
    draft: Draft, place: Place, where: str, *, moved: bool, as_news: str | None = None
) -> None:
    """Say where a place is. `as_news` is where, for those who did not see it typed."""

    def sentence(spot: str) -> str:
        state = ("is now" if spot else "is moved") if moved else "is a place"
        return f"{bold(place.name)} {state} {spot}".strip() + "."

    draft.tell(sentence(where))
    draft.spread(draft.line(sentence(where if as_news is None else as_news)))


def tell_standing(
    draft: Draft, character: Character, where: str, sentence: Callable[[str], str]
) -> None:
    """Say where somebody was put: as it was typed, and as news from what is near."""
    draft.tell(sentence(where), secret=character.hidden)
    if draft.state.pressured and not character.hidden:
        draft.spread(
            draft.line(sentence(game_of(draft).space.whereabouts(draft.for_everyone(), character)))
        )
