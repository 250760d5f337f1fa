"""What every `Fork` has done before it starts."""

import gc

import bot.app
import bot.hosting.service  # noqa: F401
from bot.formats.stored import documents

documents.prepare()
gc.freeze()
