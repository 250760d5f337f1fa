"""Goes once the pad calls `scene_of`."""

from bot.play.scenes import scene_of

sketch = scene_of
