"""The cells as their map shows them."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.scene import Grid, Scene, Shape, Token, Unit
from bot.parts.cells import regions
from bot.parts.cells.measures import apart, block_of, grid_of
from bot.parts.cells.state import CellArea, CellCharacter, CellThing, CellView
from bot.parts.figures.lengths import length
from bot.parts.figures.state import ground_of
from bot.play.scenes import background_of, field_scene, token_of
from bot.rules.general.grid import cell_name


def scene(view: CellView, focus: CellCharacter | None, purpose: str | None) -> Scene:
    """The grid, with the reach of `focus`, or else of whoever is up."""
    scene, focus = field_scene(view, focus, purpose)
    space, state = view.rules.space, view.visible
    areas = (area for area in state.areas.values() if not area.asleep)
    return replace(
        scene,
        tokens=tuple(_tokens(view, focus)),
        shapes=tuple(filter(None, (_shape(view, area) for area in areas))),
        background=background_of(state.background),
        grid=Grid(space.shape, state.columns, state.rows),
        unit=Unit(space.unit, space.cell),
    )


def _tokens(view: CellView, focus: CellCharacter | None) -> Iterator[Token]:
    grid, cast = grid_of(view), view.visible.characters.values()
    newest = max((c.trail_turn for c in cast if c.trail), default=0)
    for character in cast:
        token, across = _token(view, character, focus), block_of(view.rules, character).across
        trail = character.trail if character.trail_turn == newest else ()
        yield token._replace(
            diameter=across,
            path=tuple(grid.centre(cell, across) for cell in trail),
            bar=None if token.out else token.bar,
        )
    for place in view.visible.places.values():
        yield _token(view, place, focus)


def _token(view: CellView, thing: CellThing, focus: CellCharacter | None) -> Token:
    return token_of(view, thing)._replace(
        at=grid_of(view).centre(*block_of(view.rules, thing)),
        cell=cell_name(thing.at),
        away=apart(view, focus, thing) if focus else 0,
    )


def _shape(view: CellView, area: CellArea) -> Shape | None:
    """None if it is wholly off the field."""
    if not (cells := [cell[:2] for cell in regions.cells_of(view, area)]):
        return None
    grid, ground = grid_of(view), ground_of(view.rules, area)
    middle, columns = regions.centre_of(view, area), [column for column, _ in cells]
    first, last = (min(columns), cells[0][1], 0), (max(columns), cells[-1][1], 0)
    (west, north, _), (east, south, _) = grid.centre(first), grid.centre(last)
    if area.span:
        size, high = f"{cell_name(first)}-{cell_name(last)}", None
    else:
        size = f"{length(view.rules, area.radius)} around {cell_name(middle.at)}"
        high = 2 * area.radius + middle.across - 1
    return Shape(
        area.id,
        area.name,
        "wall" if ground == "solid" else "open",
        view.state.is_secret(area),
        ((west + east) / 2, (north + south) / 2, middle.at[2] - area.radius),
        box=(east - west + 1, north - south + 1, high),
        ground=ground,
        cells=tuple(cells),
        size=size,
    )
