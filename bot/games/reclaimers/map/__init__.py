"""The map of the bands around one character."""

from dataclasses import dataclass

from bot.encounter.pictures import Picture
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

    def draw(self) -> Picture:
        """The PNG, with its alt text and key."""
        sketch = self.sketch
        return render(self.lay_out(), sketch.title, opening(sketch), details(sketch))
