"""The Shove."""

from bot.parts.graph.moving.pushes import push, shove

__all__ = ["push", "shove"]
