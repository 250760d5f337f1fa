"""The signs for melee and cover on the map."""

from dataclasses import replace

from bot.encounter.scene import Scene, Token
from bot.games.reclaimers.aiming import cover
from bot.games.reclaimers.state import ReclaimersView
from bot.parts.budgets.bands.finder import RangeFinder


def mark_scene(view: ReclaimersView, scene: Scene) -> Scene:
    """A whole graph with its characters' signs. The rings have no room for them."""
    if scene.kind != "graph":
        return scene
    ranges = view.derived(RangeFinder)

    def marked(token: Token) -> Token:
        character = view.visible.characters[token.id]
        melee = not token.out and bool(ranges.in_melee_with(character))
        held = bool(cover.held(view.rules, ranges.affected(character)))
        return token._replace(melee=melee, cover=held)

    return replace(scene, tokens=(*map(marked, scene.characters), *scene.places))
