"""From one of a Host's controls to the command behind it. These have no price to go stale."""

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import WHOLE_PACK, fingerprint
from bot.encounter.state import Area, Character, ids, opposite
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal

VERBS = frozenset(
    {"begin", "pause", "unseen", "stand", "side"}
    | {"defeat", "lift", "reveal", "hide", "give", "remove"}
)
_GONE = "That is no longer here, so nothing changed. Open the controls again."


def subjects(view: EncounterView, tap: c.Tap) -> list[Character]:
    """The character that a control names, or all of its pack that are as hidden as it is."""
    one = view.visible.characters.get(tap.character)
    if one is None:
        raise Refusal(_GONE)
    if not tap.verb.endswith(WHOLE_PACK) or one.pack is None:
        return [one]
    cast = view.visible.characters.values()
    return [other for other in cast if (other.pack, other.hidden) == (one.pack, one.hidden)]


def area_of(view: EncounterView, tap: c.Tap) -> Area:
    """The area that a control has as its target."""
    if area := view.visible.areas.get(tap.target):
        return area
    raise Refusal(_GONE)


def command_behind(view: EncounterView, tap: c.Tap) -> c.Command:
    """The command for one of `VERBS`."""
    verb, game = tap.verb.removesuffix(WHOLE_PACK), game_of(view)
    if verb in {"begin", "pause"}:
        return c.Begin() if verb == "begin" else c.Pause()
    if verb == "unseen":
        return c.Configure(secret_turns="pass" if tap.stamp == "pass" else "wait")
    if not tap.character:
        area = area_of(view, tap).name
        hiding = c.Hide(character=area, hidden=verb == "hide")
        return c.RemoveArea(name=area) if verb == "remove" else hiding
    cast = subjects(view, tap)
    who = ids(cast)

    def chosen(texts: list[str]) -> str:
        if text := next((text for text in texts if fingerprint(text) == tap.stamp), None):
            return text
        raise Refusal(_GONE)

    match verb:
        case "defeat":
            return c.AddEffect(name=view.rules.defeat_effect or "", character=who)
        case "lift":
            return c.RemoveEffect(name=chosen([e.name for e in cast[0].effects]), character=who)
        case "reveal" | "hide":
            return c.Hide(character=who, hidden=verb == "hide")
        case "give":
            return c.Give(character=who)
        case "stand":
            return c.Put(character=who, at=chosen(game.controls.placings(view, cast)))
        case "side":
            return c.Edit(character=who, side=opposite("foes" if tap.stamp == "foes" else "party"))
    return c.Remove(name=who)
