"""The table as one member sees it, in the JSON that the page draws."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from discord import ButtonStyle, ComponentType, InteractionType
from PIL import Image
from simcord import MemberActor
from simcord.backend.models import Interaction
from simcord.backend.models import Message as StoredMessage

from bot.local.completion import PEOPLE
from bot.local.protocol import forms, menus
from bot.local.protocol.markdown import Markdown
from bot.local.protocol.payloads import Json
from bot.local.sample_fights import SAMPLE_FIGHTS
from bot.local.table import Table

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_TIME = "%b %d, %H:%M"
_PARAGRAPH = 2  # a text field's style


class MemberView:
    """Holds nothing that the member could not see on Discord."""

    def __init__(self, table: Table, member: MemberActor) -> None:
        self._table = table
        self._member = member
        self._names = table.servers.names()
        self._channels = table.servers.channels()
        self._markdown = Markdown(self._names | self._channels, table.env.now())

    def channel(self, count: int) -> Json:
        """The current channel with its newest messages, and where else one can go."""
        table = self._table
        messages = table.env.history(self._member, table.channel)
        people = {name.casefold(): name for name in (*PEOPLE, *self._names.values())}
        return {
            "person": self._member.name,
            "channel": str(table.channel.id),
            "people": list(people.values()),
            "channels": [{"id": str(key), "name": name} for key, name in self._channels.items()],
            "samples": [{"value": key, "label": it.title} for key, it in SAMPLE_FIGHTS.items()],
            "clock": f"{table.env.now():{_TIME}}",
            "hint": self._hint(),
            "pinged": self._pinged(messages),
            "earlier": len(messages) > count,
            "messages": [self._message(message) for message in messages[-count:]],
        }

    def form(self, opener: Interaction) -> Json:
        """The form that an interaction opened."""
        form = opener.modal or {}
        notes = [part["content"] for part in form["components"] if "content" in part]
        return {
            "id": str(opener.id),
            "title": form["title"],
            "text": self._parts("\n".join(notes)),
            "fields": [self._field(field) for field in forms.fields_of(form)],
        }

    def _hint(self) -> str:
        """What the message box says while it is empty."""
        played, here = self._table.store.world.samples, self._table.channel.name
        for name, sample in SAMPLE_FIGHTS.items():
            if played.get(name) == here and self._member.name.casefold() == "ana":
                return f"Try {sample.first_move}"
        return "Type / for commands"

    def _pinged(self, messages: Sequence[StoredMessage]) -> str | None:
        """Whom Cubit last called on, if that was somebody else."""
        pinged = next(filter(None, (m.ping_user_ids for m in reversed(messages))), [])
        return self._names.get(pinged[0]) if pinged and self._member.id not in pinged else None

    def _parts(self, source: str | None) -> list[object]:
        parts = self._markdown.parse(source or "")
        return [part if isinstance(part, str) else asdict(part) for part in parts]

    def _message(self, message: StoredMessage) -> Json:
        return {
            "id": str(message.id),
            "cause": self._cause(message.interaction_metadata),
            "time": f"{datetime.fromisoformat(message.timestamp):{_TIME}}",
            "private": message.is_ephemeral,
            "direct": message.channel_id != self._table.channel.id,
            "pinned": message.pinned,
            "pings": self._member.id in message.ping_user_ids,
            "text": self._parts(message.content),
            "embeds": [self._embed(embed) for embed in message.embeds],
            "files": [self._file(file) for file in message.attachments],
            "rows": [
                [self._control(control) for control in row.get("components") or []]
                for row in message.components
            ],
        }

    def _cause(self, interaction: Json | None) -> str:
        if interaction is None:
            return ""
        who = self._names.get(int(interaction["user"]["id"]), "Somebody")
        if command := self._table.env.command_names.get(int(interaction["id"])):
            return f"{who} used /{command}"
        filled = interaction["type"] == InteractionType.modal_submit.value
        return f"{who} sent a form" if filled else f"{who} tapped"

    def _embed(self, embed: Json) -> Json:
        return {
            "author": (embed.get("author") or {}).get("name") or "",
            "title": self._parts(embed.get("title")),
            "text": self._parts(embed.get("description")),
            "fields": [
                {"name": self._parts(field["name"]), "text": self._parts(field["value"])}
                for field in embed.get("fields") or []
            ],
            "footer": (embed.get("footer") or {}).get("text") or "",
        }

    def _file(self, file: Json) -> Json:
        size = None
        if file["content_type"] in PICTURE_TYPES:
            size = _picture_size(self._table.env.contents(file))
        return {
            "id": file["id"],
            "name": file["filename"],
            "alt": file.get("description") or file["filename"],
            "size": size,
        }

    def _control(self, control: Json) -> Json:
        shared = {"id": control.get("custom_id"), "disabled": bool(control.get("disabled"))}
        if control["type"] != ComponentType.button.value:
            return shared | {
                "label": control.get("placeholder") or "Choose…",
                "entries": self._entries(control),
                "most": menus.most_entries(control),
            }
        emoji = (control.get("emoji") or {}).get("name")
        return shared | {
            "label": " ".join(filter(None, (emoji, control.get("label")))),
            "style": ButtonStyle(control["style"]).name,
            "url": control.get("url"),
        }

    def _entries(self, menu: Json) -> list[Json]:
        return [asdict(entry) for entry in menus.entries_of(menu, self._names)]

    def _field(self, field: forms.FormField) -> Json:
        component = field.component
        return {
            "id": field.custom_id,
            "kind": field.kind,
            "label": field.label,
            "description": field.description,
            "required": field.required,
            "placeholder": component.get("placeholder") or "",
            "value": component.get("value") or "",
            "long": component.get("style") == _PARAGRAPH,
            "entries": self._entries(component),
            "most": field.most,
        }


def _picture_size(data: bytes) -> tuple[int, int] | None:
    # Knowing it, the page keeps the picture's place while it loads.
    try:
        with Image.open(io.BytesIO(data)) as picture:
            return picture.size
    except OSError:
        return None
