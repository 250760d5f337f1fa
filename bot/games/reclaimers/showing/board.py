"""What this game says on the board and in /distance."""

from collections.abc import Iterator

from bot.encounter.state import is_out
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.aiming.quote import quote_action
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.parts.graph.ranges import Ranges
from bot.rules import bands


def facts(view: ReclaimersView, character: ReclaimersCharacter) -> Iterator[str]:
    """Whether it is in melee, and its Agility."""
    if not is_out(view.rules, character) and view.derived(Ranges).in_melee_with(character):
        yield "in melee"
    yield f"Agility {character.agility}"


def attack_note(view: ReclaimersView, actor: ReclaimersThing, target: ReclaimersThing) -> list[str]:
    """The modifier of an attack from where a character stands."""
    if not (isinstance(actor, ReclaimersCharacter) and isinstance(target, ReclaimersCharacter)):
        return []
    quote = quote_action(view, [actor], weapons.ATTACK, target)
    (price,), causes = quote.facts(), quote.why()
    if quote.aim.barred:
        price = "out of sight"
    elif causes:
        price += f" ({', '.join(causes)})"
    weapon = bands.name_of(view.rules, quote.aim.weapon.range)
    return [f"Attacking from here with a {weapon} weapon: {price}"]
