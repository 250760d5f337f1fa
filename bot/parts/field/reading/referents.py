"""Those who stand."""

from bot.play.names.referents import standing as standing
