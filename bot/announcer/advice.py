"""What the Host is told when a channel withholds something, and which cause to name."""

import discord

from bot.language.text import bold, code

_POSTS = "the board, reminders or some turns' cards"
_MEANWHILE = "Play goes on, and what is waiting goes out with the next command."

ADVICE = {
    "send": (
        f"Host: I couldn't post {_POSTS} here. Grant me {bold('View Channel')} "
        f"and {bold('Send Messages')} (in a thread, {bold('Send Messages in Threads')}). "
        f"{_MEANWHILE}"
    ),
    "member": (
        f"Host: I can't post {_POSTS}, because this server has my commands but "
        f"not me as a member. Someone with {bold('Manage Server')} can add the bot with its invite "
        f"link, which whoever runs it has. {_MEANWHILE}"
    ),
    "thread": (
        f"Host: I couldn't post {_POSTS}, because I'm not in this private "
        f"thread. @mention me in a message here, which adds me. {_MEANWHILE}"
    ),
    "locked": (
        f"Host: I couldn't post {_POSTS}, because this thread is locked. "
        f"Someone with {bold('Manage Threads')} can unlock it. {_MEANWHILE}"
    ),
    "pin": (
        f"Host: I can't pin the board. Grant me {bold('Pin Messages')}. It stays current unpinned."
    ),
    "pins": "Host: this channel has no room for another pin. Unpin something, and pin the board.",
    "pictures": (
        f"Host: I can't post maps here. Grant me {bold('Attach Files')}. Play goes on without them."
    ),
    "uploads": (
        "Host: I can't post maps, because Discord has limited file uploads for this server. "
        "Play goes on without them, and they return once the limit is lifted."
    ),
    "embeds": (
        f"Host: grant me {bold('Embed Links')} so that the board can show a long cast. "
        f"{code('/board')} shows it all meanwhile."
    ),
}

BARS = ("send", "member", "thread", "locked")  # the causes that stop every post


def is_member(interaction: discord.Interaction) -> bool:
    """False where only the commands were installed, since the gateway lists no such server."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def likeliest_bar(interaction: discord.Interaction) -> str | None:
    """The key of the advice when no cause shows, as when the bot was taken out of a thread."""
    if not isinstance(channel := interaction.channel, discord.Thread):
        return "send"
    return "thread" if channel.is_private() else None  # it was locked, and no longer is


def bar_to_posting(interaction: discord.Interaction, *, permitted: bool) -> str | None:
    """The key of the advice for a channel that takes no posts, or None if no cause shows."""
    channel = interaction.channel
    if not is_member(interaction):
        return "member"
    if not permitted:
        return "send"
    if isinstance(channel, discord.Thread):
        if channel.locked:
            return "locked"
        # The gateway lists a private thread only once the bot is in it.
        if channel.is_private() and channel.guild.get_thread(channel.id) is None:
            return "thread"
    return None
