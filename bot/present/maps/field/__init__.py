"""The map of the field, from above and from the side."""

from dataclasses import dataclass

from bot.encounter.drawables import NO_IMAGES, Images, Picture
from bot.present.maps import Layout, render, without_erased
from bot.present.maps.field.alt import details, opening
from bot.present.maps.field.overhead import lay_out_field
from bot.present.maps.field.sketch import FieldSketch


@dataclass(frozen=True, slots=True)
class FieldMap:
    """A sketch that can draw itself."""

    sketch: FieldSketch

    def lay_out(self) -> Layout:
        """Decide where everything goes. The result's `size` is `SIZE`, or taller for a crowd."""
        return lay_out_field(self.sketch)

    @property
    def pictures(self) -> set[str]:
        """The ids of its background and portraits."""
        under = self.sketch.background and self.sketch.background.picture
        return {key for key in (under, *(f.face for f in self.sketch.figures)) if key}

    def draw(self, images: Images = NO_IMAGES) -> Picture:
        """The picture, with its alt text and key."""
        sketch = without_erased(self.sketch, self.pictures, images)
        return render(lay_out_field(sketch), sketch.title, opening(sketch), details(sketch), images)
