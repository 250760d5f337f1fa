"""The map of the bands around one character."""

from dataclasses import dataclass

from bot.encounter.pictures import NO_IMAGES, Images, Picture
from bot.present.maps import Layout, render

from .alt import details, opening
from .rings import lay_out_bands
from .sketch import BandSketch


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
        sketch = self.sketch
        return render(self.lay_out(), sketch.title, opening(sketch), details(sketch), images)
