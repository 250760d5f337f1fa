"""Field, as the engine's Space."""

from bot.encounter.protocols.space import Space
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
    MajestyThing,
    Position,
)
from bot.parts.field import bearings, distance
from bot.parts.field.areas import shapes, terrain
from bot.parts.field.placing import placement
from bot.parts.field.scene import scene
from bot.parts.field.state import FieldThing, FieldView
from bot.parts.orders.war_scroll import turn_commands
from bot.rules import inches
from bot.rules.ruleset import Majesty


class Field(Space[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Field, as the engine's Space."""

    place = staticmethod(placement.place)
    reveal = staticmethod(turn_commands.reveal)
    whereabouts = staticmethod(bearings.whereabouts)
    is_within = staticmethod(distance.is_within)
    is_inside = staticmethod(terrain.is_inside)
    listing = staticmethod(distance.listing)
    measure = staticmethod(distance.measure)
    centred = staticmethod(shapes.centred)
    describe_area = staticmethod(shapes.describe)
    tell_near = staticmethod(shapes.tell_roof)
    scene = staticmethod(scene)

    def apart(self, _view: FieldView, origin: FieldThing, thing: FieldThing) -> float:
        """Inches between centres."""
        return inches.distance(origin.at, thing.at)

    def way(self, _view: FieldView, origin: FieldThing, thing: FieldThing) -> str:
        """`7" east`."""
        return bearings.way(origin, thing)

    def position(self, thing: MajestyThing) -> Position:
        """A point of the field."""
        return thing.at
