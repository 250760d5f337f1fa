"""A part of a tall scene map, for a replay: whole, it could be neither read nor painted cheaply."""

from dataclasses import replace

from bot.present.maps.layout import Box, Fill, Layout, Lines

_TALLEST = 2_000  # of a map that is shown whole
_HEIGHT = 1_000  # of the part


def window(layout: Layout, panel: Box, centre: float) -> Layout:
    """The map with only as much of its panel as lies around a height. Its head and foot stay."""
    spare = panel.bottom - panel.top - _HEIGHT
    if layout.height <= _TALLEST or spare <= 0:
        return layout
    rise = min(max(round(centre) - panel.top - _HEIGHT // 2, 0), spare)
    shown = panel._replace(bottom=panel.top + _HEIGHT)

    def cropped(box: Box) -> Box:
        top, bottom = max(box.top - rise, shown.top), min(box.bottom - rise, shown.bottom)
        return box._replace(top=top, bottom=bottom)

    def placed(box: Box) -> Box | None:
        if box.bottom <= panel.top:
            return box
        if box.top >= panel.bottom:
            return _raised(box, spare)
        return _raised(box, rise) if cropped(box) == _raised(box, rise) else None

    part = replace(layout, height=layout.height - spare, ground=[])
    for shape in layout.ground:
        assert isinstance(shape, Fill | Lines)
        if isinstance(shape, Lines):
            runs = tuple(tuple((x, y - rise) for x, y in run) for run in shape.runs)
            part.ground.append(shape._replace(runs=runs, within=shown))
        elif (box := cropped(shape.box)).top < box.bottom:
            part.ground.append(shape._replace(box=box))
    part.captions = [c._replace(box=at) for c in layout.captions if (at := placed(c.box))]
    part.bars = [bar._replace(box=at) for bar in layout.bars if (at := placed(bar.box))]
    return part


def _raised(box: Box, by: int) -> Box:
    return box._replace(top=box.top - by, bottom=box.bottom - by)
