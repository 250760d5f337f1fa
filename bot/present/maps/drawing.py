"""From a scene to its picture and alt text."""

from dataclasses import replace

from bot.encounter.scene import Scene
from bot.present.maps.alt import describe
from bot.present.maps.field import alt as field_alt
from bot.present.maps.field.pages import lay_out_field
from bot.present.maps.graph import rings_alt, whole_alt
from bot.present.maps.graph.rings import lay_out_rings
from bot.present.maps.graph.whole import plan_graph
from bot.present.maps.layout import Layout
from bot.present.maps.picture import NO_IMAGES, Images, Picture
from bot.present.maps.pixels import encoding
from bot.present.maps.pixels.headshot import paint_with_headshot
from bot.present.maps.pixels.paint import paint, paint_in_palette

_SENTENCES = {"field": field_alt.tell, "rings": rings_alt.tell, "graph": whole_alt.tell}


def draw(scene: Scene, images: Images = NO_IMAGES) -> Picture:
    """Draw a scene, from any thread. A picture that is not among the images is left out."""
    scene = without_erased(scene, images)
    layout = lay_out(scene)
    opening, *details = _SENTENCES[scene.kind](scene)
    alt = describe(scene.title, opening, details, layout.key)
    if images:
        data = encoding.jpeg(paint_with_headshot(layout, images))
        return Picture(data, alt, layout.key, "map.jpg")
    image = paint(layout) if layout.has_areas else paint_in_palette(layout)
    return Picture(encoding.png(image, areas=layout.has_areas), alt, layout.key)


def lay_out(scene: Scene) -> Layout:
    """Decide where everything goes."""
    if scene.kind == "field":
        return lay_out_field(scene)
    return lay_out_rings(scene) if scene.kind == "rings" else plan_graph(scene).layout


def without_erased(scene: Scene, images: Images) -> Scene:
    """A scene without the portraits that have been erased, so that no room is left for them."""
    tokens = (t._replace(face=None) if t.face and t.face not in images else t for t in scene.tokens)
    return replace(scene, tokens=tuple(tokens))
