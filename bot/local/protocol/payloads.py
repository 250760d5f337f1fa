"""Reads the JSON that Discord is sent for a message."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from discord import ComponentType, MessageFlags

Json = Mapping[str, Any]
"""An object of Discord's API, as discord.py and simcord hand it over."""

MENU_TYPES = (
    ComponentType.string_select.value,
    ComponentType.user_select.value,
    ComponentType.role_select.value,
    ComponentType.mentionable_select.value,
    ComponentType.channel_select.value,
)
_USER_MENTION = re.compile(r"<@!?([0-9]+)>")
_CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)


def embed_parts(embed: Json) -> Iterator[tuple[str, str]]:
    """Each kind of text in an embed with that text, from top to bottom."""
    yield "author", (embed.get("author") or {}).get("name") or ""
    yield "title", embed.get("title") or ""
    yield "description", embed.get("description") or ""
    for field in embed.get("fields") or []:
        yield "field name", field.get("name") or ""
        yield "field value", field.get("value") or ""
    yield "footer", (embed.get("footer") or {}).get("text") or ""


def text_of(content: str, embeds: Iterable[Json]) -> str:
    """Content and embeds as one text."""
    parts = [content, *(text for embed in embeds for _, text in embed_parts(embed))]
    return "\n".join(part for part in parts if part)


def controls_of(rows: Iterable[Json]) -> list[Json]:
    """A message's buttons and menus in reading order."""
    return [component for row in rows for component in row.get("components") or []]


def buttons_of(rows: Iterable[Json]) -> list[Json]:
    """A message's buttons in reading order."""
    return [each for each in controls_of(rows) if each.get("type") == ComponentType.button.value]


def menus_of(rows: Iterable[Json]) -> list[Json]:
    """A message's menus in reading order."""
    return [each for each in controls_of(rows) if each.get("type") in MENU_TYPES]


def usable(controls: Iterable[Json]) -> list[Json]:
    """The controls that the bot would hear from: neither links nor disabled."""
    return [each for each in controls if each.get("custom_id") and not each.get("disabled")]


def form_parts(form: Json) -> Iterator[tuple[Json, Json]]:
    """Each field of a form: what holds its label, and what takes its input."""
    for part in form.get("components") or []:
        if "component" in part:
            yield part, part["component"]
        # A text field in a row carries its own label.
        for component in part.get("components") or []:
            yield component, component


def notified(body: Json, members: Mapping[int, str]) -> list[str]:
    """The names of the members whom a new public message with this body notifies."""
    if (body.get("flags") or 0) & MessageFlags.suppress_notifications.flag:
        return []
    content = body.get("content") or ""
    allowed = body.get("allowed_mentions")
    kinds = ["users", "everyone"] if allowed is None else allowed.get("parse") or []
    if "everyone" in kinds and re.search("@everyone|@here", _CODE.sub("", content)):
        return list(members.values())
    listed = {int(user) for user in (allowed or {}).get("users") or []}
    mentioned = dict.fromkeys(map(int, _USER_MENTION.findall(content)))
    return [
        members[user]
        for user in mentioned
        if user in members and ("users" in kinds or user in listed)
    ]
