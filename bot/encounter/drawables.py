"""Goes with Scenery."""

from bot.encounter.scene import Scene

Drawable = Scene
