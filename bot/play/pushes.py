"""Forced movement. Where it ends is for the space to say."""

from collections.abc import Iterable, Sequence

from bot.encounter.draft import Draft
from bot.encounter.state import C, Character, Thing
from bot.encounter.wording import group, verb


def sparing(cast: list[C], fixed: Iterable[Thing | None]) -> list[C]:
    """Those who are pushed: `everyone` from Kandor leaves Kandor standing."""
    spared = {thing.id for thing in fixed if thing}
    return [character for character in cast if character.id not in spared] or cast


def tell(draft: Draft, party: Sequence[Character], how: str, *, then: str = "") -> None:
    """Say how characters who are all hidden, or all seen, were pushed."""
    text = f"{group(party)} {verb(party, 'is', 'are')} {how}, for free."
    draft.tell(text + then, secret=party[0].hidden, news=True)
