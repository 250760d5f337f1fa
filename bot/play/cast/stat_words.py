"""Stats that are words, such as a weapon. A form has no room for them, so a menu offers them."""

from bot.encounter.commands import Choose
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.play.cast.sheets import with_stats
from bot.play.names import selection


def offered(view: EncounterView) -> dict[str, list[str]]:
    """For each such stat, the first word for each of its values."""
    found = {}
    for stat in game_of(view).stats:
        if stat.words:
            words = stat.words(view.rules)
            firsts = {value: word for word, value in reversed(list(words.items()))}
            found[stat.name] = [word for word, value in words.items() if firsts[value] == word]
    return found


def choose(draft: Draft, command: Choose) -> None:
    """Give the asker's characters the word that was chosen."""
    cast = selection.own(draft, command)
    draft.put(*(with_stats(draft, character, {command.stat: command.word}) for character in cast))
    title = next(stat.title for stat in game_of(draft).stats if stat.name == command.stat)
    draft.tell_of(cast, lambda part: f"{group(part)}: {title} {command.word}.")
