"""An export with all of its history in memory, which the bot itself never holds."""

from dataclasses import dataclass

from bot.formats.exports import export_format


@dataclass(frozen=True, kw_only=True)
class Export(export_format.Export):
    steps: tuple = ()


def read(data):
    reader = export_format.Reader(data)
    scene = reader.read_scene()
    return Export(**vars(scene), steps=tuple(reader.steps(scene)))


def write(export):
    """The file, and how many of the oldest steps were left out."""
    writer = export_format.Writer()
    for step in export.steps:
        writer.add(step)
    return writer.file(export), writer.steps.left_out
