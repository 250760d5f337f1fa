"""The two maps: the bands around one character, and the whole scene."""

from dataclasses import dataclass

from bot.encounter.drawables import NO_IMAGES, Images, Picture
from bot.present.maps import Layout, render, without_erased
from bot.present.maps.graph import whole_alt
from bot.present.maps.graph.alt import details, opening
from bot.present.maps.graph.rings import lay_out_bands
from bot.present.maps.graph.sketch import BandSketch, SceneSketch
from bot.present.maps.graph.whole import lay_out_scene


@dataclass(frozen=True, slots=True)
class BandMap:
    """A sketch that can draw itself."""

    sketch: BandSketch

    def lay_out(self) -> Layout:
        """Decide where everything goes. The result's `size` is `SIZE`, or taller for a crowd."""
        return lay_out_bands(self.sketch)

    @property
    def pictures(self) -> set[str]:
        """The ids of its portraits."""
        inside = (entry for ring in self.sketch.rings for entry in ring.entries)
        return {e.face for e in (self.sketch.centre, *inside, *self.sketch.unmeasured) if e.face}

    def draw(self, images: Images = NO_IMAGES) -> Picture:
        """The picture, with its alt text and key."""
        sketch = without_erased(self.sketch, self.pictures, images)
        return render(lay_out_bands(sketch), sketch.title, opening(sketch), details(sketch), images)


@dataclass(frozen=True, slots=True)
class SceneMap:
    """A sketch of the whole scene that can draw itself."""

    sketch: SceneSketch

    def lay_out(self) -> Layout:
        """Decide where everything goes. The result's `size` is `SIZE`, or taller."""
        return lay_out_scene(self.sketch).layout

    @property
    def pictures(self) -> set[str]:
        """The ids of its portraits."""
        entries = (token.entry for site in self.sketch.sites for token in site.tokens)
        return {entry.face for entry in entries if entry.face}

    def draw(self, images: Images = NO_IMAGES) -> Picture:
        """The picture, with its alt text and key."""
        sketch = without_erased(self.sketch, self.pictures, images)
        words = whole_alt.opening(sketch), whole_alt.details(sketch)
        return render(lay_out_scene(sketch).layout, sketch.title, *words, images)
