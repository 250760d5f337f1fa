"""The field as its map shows it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.scene import Range, Scene, Shape, Token, Unit
from bot.parts.field import paths
from bot.parts.field.areas import roofs, terrain
from bot.parts.field.state import FieldCharacter, FieldView
from bot.play.scenes import background_of, field_scene, token_of
from bot.rules.regions import Sphere


def scene(view: FieldView, focus: FieldCharacter | None, purpose: str | None) -> Scene:
    """The field, with the reach and the ranges of `focus`, or else of whoever is up."""
    scene, focus = field_scene(view, focus, purpose)
    return replace(
        scene,
        tokens=tuple(_tokens(view)),
        shapes=tuple(_shapes(view)),
        ranges=tuple(_ranges(view, focus)) if focus else (),
        background=background_of(view.visible.background),
        unit=Unit(view.rules.unit),
    )


def _ranges(view: FieldView, focus: FieldCharacter) -> Iterator[Range]:
    rules = view.rules
    reaching = {
        each.id: paths.ranges_reaching(rules, focus, each)
        for each in view.visible.characters.values()
    }
    for name, size in sorted(rules.named_ranges.items(), key=lambda entry: entry[1]):
        covers = tuple(key for key, names in reaching.items() if name in names)
        yield Range(name, size, covers=covers)


def _tokens(view: FieldView) -> Iterator[Token]:
    cast = view.visible.characters.values()
    newest = max((c.trail_turn for c in cast if c.trail), default=0)
    for character in cast:
        token = token_of(view, character)
        yield token._replace(
            at=character.at,
            diameter=character.width(view.rules),
            path=character.trail if character.trail_turn == newest else (),
            bar=None if token.out else token.bar,
            on=next((area.name for area in roofs.under(view, character.at)), None),
        )
    for place in view.visible.places.values():
        yield token_of(view, place)._replace(at=place.at)


def _shapes(view: FieldView) -> Iterator[Shape]:
    for area in (each for each in view.visible.areas.values() if not each.asleep):
        region = terrain.region_of(view.visible, area)
        shape = Shape(area.id, area.name, area.edge, view.state.is_secret(area), region.centre)
        if isinstance(region, Sphere):
            yield replace(shape, radius=region.radius)
        else:
            yield replace(shape, box=(region.width, region.depth, region.height))
