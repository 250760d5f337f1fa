"""The link that adds the bot to a server."""

import discord

# Cubit edits and pins its own messages by id and never reads any, so it needs no history.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


def invite_link(application_id: int) -> str:
    """The invite link, asking for the least permissions."""
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )
