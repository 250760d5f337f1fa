"""What one member can do in Discord's client: send, type, press, choose and submit."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from discord import AppCommandOptionType, ComponentType
from simcord import MemberActor
from simcord.backend.models import Interaction

from bot.local import script
from bot.local.exchange import LineError
from bot.local.protocol import forms, menus, payloads, slash_commands
from bot.local.protocol.limits import NamedFile
from bot.local.protocol.payloads import Json
from bot.local.protocol.slash_commands import SlashOption
from bot.local.simulation.servers import Servers
from bot.local.simulation.simulator import Simulator

FileLoader = Callable[[str], NamedFile]
"""Finds the file that a line names."""


@dataclass(frozen=True)
class MemberClient:
    """One member in the current channel. `save` writes down new members before the bot acts."""

    simulator: Simulator
    servers: Servers
    member: MemberActor
    load_file: FileLoader
    save: Callable[[], Awaitable[None]]

    async def perform(self, line: script.MemberLine) -> Interaction | list[Json]:
        """Do what a line says, and return its interaction or the choices that needed none."""
        match line.verb:
            case "type":
                return await self._type(line.text)
            case "click":
                return await self._click(line.text)
            case "pick":
                return await self._pick(line.text)
            case "fill":
                return await self._fill(line.text)
        return await self._slash(line.text)

    async def use(self, message_id: int, custom_id: str, values: Sequence[str]) -> Interaction:
        """Press a button on a message or, given a menu's id, choose the entries with `values`."""
        await self.save()
        for message in self.simulator.seen_by(self.member, self.servers.channel):
            if message.id != message_id:
                continue
            for control in payloads.controls_of(message.components):
                if control.get("custom_id") != custom_id:
                    continue
                if control["type"] == ComponentType.button.value:
                    await self.member.click(message, custom_id=custom_id)
                elif self.simulator.choose(self.member, message_id, custom_id, values):
                    chosen = self._chosen(control, values)
                    await self.member.select(message, chosen, custom_id=custom_id)
                else:
                    raise LineError("The menu still shows that entry, so Discord sends nothing.")
                return self.simulator.newest_interaction()
        raise LineError("That button or menu is gone. Use one on a newer message.")

    async def submit(
        self,
        opener: Interaction,
        values: Mapping[str, Sequence[str]],
        files: Mapping[str, Sequence[NamedFile]],
    ) -> Interaction:
        """Submit the form that an interaction opened. Fields left out keep their defaults."""
        answers: dict[str, object] = {}
        for field in forms.fields_of(opener.modal or {}):
            key = field.custom_id
            if field.kind == "file":
                field.check(files.get(key, []))
                answers[key] = files.get(key, [])
            else:
                given = values.get(key, field.defaults(self.servers.names()))
                field.check(given)
                answers[key] = self._answer(field.component, given)
        await self.save()
        await self.simulator.submit_form(self.member, opener, answers)
        return self.simulator.newest_interaction()

    async def _slash(self, text: str) -> Interaction:
        command, given = slash_commands.read(text, self.simulator.commands())
        values = {
            name: self._value(command.options[name], value)
            for name, value in given.items()
            if value  # Discord's client drops an option left empty
        }
        await self.save()
        await self.member.slash(self.servers.channel, command.name, **values)
        interaction = self.simulator.newest_interaction()
        self.simulator.command_names[interaction.id] = command.name
        return interaction

    async def _type(self, text: str) -> Interaction | list[Json]:
        command, given = slash_commands.read(text, self.simulator.commands())
        if not given:
            raise LineError("`type` needs an option to type in, as in `type /move to:Ech`.")
        focus, typed = given.popitem()
        if choices := command.options[focus].get("choices"):
            # Discord's client filters fixed choices itself.
            return [each for each in choices if typed.casefold() in each["name"].casefold()]
        values = {}
        for name, value in given.items():
            # Nothing is sent yet, so another option may still be empty or wrong.
            with suppress(LineError):
                if value:
                    values[name] = self._value(command.options[name], value)
        await self.member.autocomplete(self.servers.channel, command.name, focus, typed, **values)
        return self.simulator.newest_interaction()

    async def _click(self, label: str) -> Interaction:
        """A button, or an entry of the newest menus, since a label may be either."""
        for fold in menus.FOLDS:
            in_menus = True
            for message in self.simulator.seen_by(self.member, self.servers.channel):
                buttons = payloads.usable(payloads.buttons_of(message.components))
                at = menus.best_label((b.get("label") or "" for b in buttons), label, fold)
                if at is not None:
                    return await self.use(message.id, buttons[at]["custom_id"], ())
                offered = payloads.usable(payloads.menus_of(message.components))
                entries = (each for menu in offered for each in menus.entries_of(menu, {}))
                if in_menus and menus.match_entries([*entries], label, 1, fold):
                    return await self._pick(label)
                in_menus = in_menus and not offered
        raise LineError(f"{self.member.name} sees no button here whose label begins `{label}`.")

    async def _pick(self, label: str) -> Interaction:
        names = self.servers.names()
        for fold in menus.FOLDS:
            for message in self.simulator.seen_by(self.member, self.servers.channel):
                matches = []
                for menu in payloads.usable(payloads.menus_of(message.components)):
                    entries, most = menus.entries_of(menu, names), menus.most_entries(menu)
                    if found := menus.match_entries(entries, label, most, fold):
                        matches.append((menu, found))
                if matches:
                    menu, found = min(matches, key=lambda it: fold(it[1][0].label) != fold(label))
                    values = [entry.value for entry in found]
                    return await self.use(message.id, menu["custom_id"], values)
        raise LineError(
            f"{self.member.name} sees no menu here with an entry that begins `{label}`."
        )

    async def _fill(self, text: str) -> Interaction:
        opener = self.simulator.open_form(self.member)
        if opener is None:
            raise LineError(f"{self.member.name} has no form open. `click` or `pick` opens one.")
        fields = forms.fields_of(opener.modal or {})
        given = forms.split(fields, text)
        values: dict[str, list[str]] = {}
        files: dict[str, list[NamedFile]] = {}
        for field in fields:
            key = field.custom_id
            if (value := given.get(key)) is None:
                continue
            if field.kind == "text" or not value:
                values[key] = [value] if value else []
            elif field.kind == "menu":
                values[key] = field.read_entries(value, self.servers.names())
            else:
                paths = value.split(",") if field.most > 1 else [value]
                files[key] = [self.load_file(path.strip()) for path in paths]
        return await self.submit(opener, values, files)

    def _value(self, option: SlashOption, text: str) -> object:
        match AppCommandOptionType(option["type"]):
            case AppCommandOptionType.user | AppCommandOptionType.mentionable:
                return self.servers.member(script.person(text.removeprefix("@")))
            case AppCommandOptionType.attachment:
                return self.load_file(text)
            case _:
                return slash_commands.convert(option, text)

    def _answer(self, component: Json, values: Sequence[str]) -> object:
        match ComponentType(component["type"]):
            case ComponentType.text_input:
                return "".join(values)
            case ComponentType.checkbox:
                return "yes" in values
            case ComponentType.radio_group:
                return values[0] if values else None
            case _:
                return self._chosen(component, values)

    def _chosen(self, menu: Json, values: Sequence[str]) -> list[str | MemberActor]:
        if menu["type"] not in menus.MEMBER_MENUS:
            return list(values)
        names = {str(user): name for user, name in self.servers.names().items()}
        return [self.servers.member(names[each]) if each in names else each for each in values]
