"""What somebody is told when their command goes wrong."""

import logging

import discord
from discord import app_commands

from bot.announcer.sender import FAULTS
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.present.buttons import Renew
from bot.present.post import Button, Press, private
from bot.referee.callers import Answer
from bot.referee.commits import HistoryFull
from bot.referee.encounter_store import RepeatError
from bot.store.database import StoreError
from bot.store.records import DamagedError, DamagedStepError

log = logging.getLogger(__name__)

_OUTDATED = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)


def explain(fault: Exception) -> tuple[Answer, str]:
    """The private reply to whatever went wrong, and the outcome to count."""
    if isinstance(fault, HistoryFull):
        renew = Button("Carry the scene over", Press(fault.encounter, Renew()).id)
        return _refusal(str(fault), renew), "refused"
    if isinstance(fault, Refusal):
        return _refusal(str(fault)), "refused"
    if isinstance(fault, RepeatError):
        return _refusal("That is already done."), "refused"
    if isinstance(fault, DamagedError):
        log.warning("%s", fault)
        cause = "was saved by a newer Cubit" if fault.too_new else "is damaged and can't be read"
        way = (
            f"{code('/encounter start')} opens a new one"
            if fault.ended
            else f"its Host can set it aside with {code('/encounter end')}"
        )
        text = (
            f"This channel's encounter {cause}. It is kept as it is for whoever runs the bot; "
            f"{way}. A Host can erase it with {code('/encounter delete')}."
        )
    elif isinstance(fault, DamagedStepError):
        log.warning("A stored step can't be read.")
        text = "A step of this encounter's history is damaged, so I can't do that. Play can go on."
    elif isinstance(fault, StoreError):
        log.warning("The database refused: %s", fault)
        text = (
            "I couldn't save that: my database is busy, full or out of reach. "
            f"Check {code('/board')} and try again in a moment."
        )
    elif isinstance(fault, FAULTS):
        log.warning("Discord didn't hand over a file: %s", fault)
        text = "I couldn't download that file, so nothing changed. Attach it again."
    else:
        log.error("A command failed.", exc_info=fault)
        text = (
            f"Something went wrong on my side. Check {code('/board')} and try again; "
            "whoever runs the bot has the details."
        )
    return _refusal(text), "failed"


def _refusal(text: str, *buttons: Button) -> Answer:
    return Answer([private(text, buttons=buttons)], refused=True)


def cause_of(error: app_commands.AppCommandError) -> Exception:
    """The fault behind an error of the command tree."""
    if isinstance(error, app_commands.CommandInvokeError):
        return error.original
    if isinstance(error, app_commands.TransformerError) and isinstance(error.value, discord.User):
        return Refusal("That person isn't in this server, so nothing changed. Pick a member.")
    if isinstance(error, _OUTDATED):
        log.warning("Discord sent a command in a form that this Cubit lacks: %s", type(error))
        return Refusal(
            "I don't have that command in that form, so nothing changed. "
            "Reload Discord to get my current commands, and try again."
        )
    return error
