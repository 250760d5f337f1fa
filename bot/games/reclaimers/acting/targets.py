"""Whom an /act is aimed at."""

import re
from dataclasses import replace

from bot.encounter.state import opposed
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.commands import ReclaimersAct
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.language.names import UnknownName
from bot.language.text import fold
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading.route import meant
from bot.play.names import selection

_JOINT = re.compile(r" (?:at|on|against)$", re.IGNORECASE)


def named(view: ReclaimersView, text: str | None, *, waits: bool) -> list[ReclaimersThing]:
    """What `target` names."""
    if not text:
        return []
    try:
        return meant(view.derived(Ranges), selection.typed_name(text), None)
    except UnknownName:
        if not waits:  # while a move waits, it may be the obstacle
            raise
        return []


def from_action(view: ReclaimersView, command: ReclaimersAct, action: str) -> ReclaimersAct:
    """`shoot the ganger` is Shoot, aimed at the Ganger, where that is an attack on an opponent."""
    if command.target or " " not in action:
        return command
    actors = (
        selection.own(view, command)
        if command.character
        else [c for pack in selection.likeliest(view) for c in pack]
    )
    seen, words = view.for_everyone().names, action.split()
    for at in range(1, len(words)):
        lead, rest = _JOINT.sub("", " ".join(words[:at])), " ".join(words[at:])
        rest = fold(rest).removeprefix("the ").rstrip(".!")
        for foe in (seen.whole(rest) or seen.pack_in_plural(rest) or [])[:1]:
            if isinstance(foe, ReclaimersCharacter) and any(
                opposed(c, foe) and (command.range or weapons.is_attack(view.rules, c, lead))
                for c in actors
            ):
                return replace(command, what=lead[:1].upper() + lead[1:], target=rest)
    return command
