"""/portrait."""

from dataclasses import replace

from bot.encounter.commands import SetPortrait
from bot.encounter.draft import Draft
from bot.encounter.state import Character, ids
from bot.encounter.wording import group, verb
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.play.names import groups, selection


def set_portrait(draft: Draft, command: SetPortrait) -> None:
    """Give a character or a pack a face, or take it away."""
    cast = _subjects(draft, command)
    if command.picture is None and not any(character.portrait for character in cast):
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'has', 'have')} no portrait. Attach a "
            f"picture as {code('file:')} to give one."
        )
    draft.put(*(replace(character, portrait=command.picture) for character in cast))

    def sentence(part: list[Character]) -> str:
        if command.picture is None:
            return f"{group(part)} no longer {verb(part, 'has', 'have')} a portrait."
        return f"{group(part)} {verb(part, 'has', 'share')} a new portrait."

    draft.tell_of(cast, sentence)


def _subjects(draft: Draft, command: SetPortrait) -> list[Character]:
    """Unlike a move, it doesn't go by the turn, and its file can't wait behind a button."""
    if command.character is not None:
        named = groups.several(draft, command.character, fallen=True)
        return selection.own(draft, replace(command, character=ids(named)))
    cast = list(draft.visible.characters.values())
    joined = [c for c in cast if draft.player_of(c) is not None and draft.is_mine(c)]
    packs = selection.group_by_pack(joined or filter(draft.is_mine, cast))
    if len(packs) > 1:
        names = listed((pack[0].pack or pack[0].name for pack in packs), "or")
        raise Refusal(f"Whose portrait is it: {names}? Send it again with {code('character:')}.")
    if not packs and draft.context.host and cast:
        raise Refusal(f"Whose portrait is it? Send it again with {code('character:')}.")
    return packs[0] if packs else selection.default(draft, command)
