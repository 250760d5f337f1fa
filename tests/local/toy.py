"""A small bot that does each thing the local table has to report."""

import asyncio
import io
import logging

import discord
from discord import app_commands

log = logging.getLogger("toy")


class Press(discord.ui.DynamicItem[discord.ui.Button], template=r"press:(?P<key>.+)"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        await interaction.response.edit_message(content=f"pressed {self.custom_id}")


class Choose(discord.ui.DynamicItem[discord.ui.Select], template=r"choose:(?P<key>.+)"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        chosen = "+".join(getattr(value, "display_name", value) for value in self.item.values)
        await interaction.response.edit_message(content=f"chose {chosen} in {self.custom_id}")


class Open(discord.ui.DynamicItem[discord.ui.Button], template=r"open"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        await interaction.response.send_modal(JoinForm())


def entries(labels, default=None):
    return [
        discord.SelectOption(label=label, value=f"v:{label}", default=label == default)
        for label in labels.split(",")
    ]


class JoinForm(discord.ui.Modal, title="Join the fight"):
    name = discord.ui.TextInput(label="Name", max_length=12)
    speed = discord.ui.Label(text="Speed", component=discord.ui.TextInput(default="10"))
    last_name = discord.ui.Label(
        text="Last name", component=discord.ui.TextInput(default="Doe", required=False)
    )
    side = discord.ui.Label(
        text="Side",
        description="Whom you fight for",
        component=discord.ui.Select(options=entries("Party,Foes", "Party")),
    )
    sheet = discord.ui.Label(
        text="Sheet", component=discord.ui.FileUpload(required=False, max_values=2)
    )

    async def on_submit(self, interaction):
        if self.name.value == "again":
            await interaction.response.send_modal(JoinForm())
            return
        values = [self.name.value, self.speed.component.value, self.last_name.component.value]
        values += self.side.component.values
        values += [(await file.read()).decode() for file in self.sheet.component.values]
        await interaction.response.send_message("|".join(values))


class Survey(discord.ui.Modal, title="Survey"):
    hidden = discord.ui.Label(text="Hidden", component=discord.ui.Checkbox(default=True))
    tier = discord.ui.Label(
        text="Tier",
        component=discord.ui.RadioGroup(
            required=False, options=[discord.RadioGroupOption(label=n) for n in ("One", "Two")]
        ),
    )
    songs = discord.ui.Label(
        text="Songs",
        component=discord.ui.Select(options=entries("Joy,Peace,War"), max_values=2, required=False),
    )
    owner = discord.ui.Label(text="Owner", component=discord.ui.UserSelect(required=False))

    async def on_submit(self, interaction):
        values = [self.hidden.component.value, self.tier.component.value]
        values += self.songs.component.values
        values += [member.display_name for member in self.owner.component.values]
        await interaction.response.send_message("|".join(map(str, values)))


class Toy(discord.AutoShardedClient):
    def __init__(self, database_url):
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.database_url = database_url
        self.released = False
        self.timers = []
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self):
        self.add_dynamic_items(Press, Choose, Open)
        for command in (echo, who, buttons, ping, upload, download, remind, slow, fail, turn):
            self.tree.add_command(command)
        for command in (menu, members, join, survey, whisper, link, retract):
            self.tree.add_command(command)
        await self.tree.sync()

    async def release(self):
        self.released = True
        for timer in self.timers:
            timer.cancel()


@app_commands.command(description="Repeats its options.")
@app_commands.rename(source="from")
@app_commands.choices(game=[app_commands.Choice(name="Allies of Majesty", value="majesty")])
async def echo(
    interaction,
    to: str,
    source: str | None = None,
    count: app_commands.Range[int, -9, 9] | None = None,
    ready: bool | None = None,
    game: str | None = None,
):
    values = (to, source, count, ready, game)
    await interaction.response.send_message("|".join(str(v) for v in values if v is not None))


@echo.autocomplete("to")
async def suggest(interaction, typed):
    if typed == "boom":
        raise ValueError("no suggestions")
    count = interaction.namespace.count or 1
    return [app_commands.Choice(name=f"{typed} · {n}", value=f"{typed}{n}") for n in range(count)]


@app_commands.command(description="Says who, where and when.")
async def who(interaction, member: discord.Member | None = None):
    member = member or interaction.user
    embed = discord.Embed(title=member.display_name, description=str(member.id))
    embed.add_field(name=str(interaction.guild_id), value=str(interaction.channel_id))
    embed.add_field(name=str(interaction.id), value=discord.utils.utcnow().isoformat())
    embed.set_footer(text=f"manager={interaction.permissions.manage_guild}")
    await interaction.response.send_message(embed=embed, ephemeral=True)


@app_commands.command(description="Offers buttons.")
async def buttons(interaction, labels: str, private: bool = False):
    view = discord.ui.View(timeout=None)
    for label in labels.split(","):
        view.add_item(Press(discord.ui.Button(label=label, custom_id=f"press:{label}")))
    await interaction.response.send_message("Pick", view=view, ephemeral=private)


@app_commands.command(description="Offers menus, which semicolons part.")
async def menu(interaction, labels: str, most: int = 1, private: bool = False):
    view = discord.ui.View(timeout=None)
    for number, each in enumerate(labels.split(";")):
        select = discord.ui.Select(
            custom_id=f"choose:{number}",
            placeholder=f"Menu {number}…",
            options=entries(each),
            max_values=most,
        )
        view.add_item(Choose(select))
    await interaction.response.send_message("Choose", view=view, ephemeral=private)


@app_commands.command(description="Offers a menu of members.")
async def members(interaction):
    view = discord.ui.View(timeout=None)
    view.add_item(Choose(discord.ui.UserSelect(custom_id="choose:member")))
    await interaction.response.send_message("Choose", view=view)


@app_commands.command(description="Offers a button that opens a form.")
async def join(interaction):
    view = discord.ui.View(timeout=None)
    view.add_item(Open(discord.ui.Button(label="Join", custom_id="open")))
    await interaction.response.send_message("Welcome", view=view)


@app_commands.command(description="Opens a form of choices.")
async def survey(interaction):
    await interaction.response.send_modal(Survey())


@app_commands.command(description="Sends a direct message.")
async def whisper(interaction, member: discord.Member, text: str):
    only = discord.AllowedMentions(users=[member])
    await member.send(f"{member.mention} {text}", allowed_mentions=only)
    await interaction.response.send_message("Sent")


@app_commands.command(description="Sends a link to this channel by direct message.")
async def link(interaction):
    await interaction.user.send(f"See {interaction.channel.jump_url}")
    await interaction.response.send_message("Sent")


@app_commands.command(description="Replies, and deletes the reply a minute later.")
async def retract(interaction):
    async def later():
        await asyncio.sleep(60)
        await interaction.delete_original_response()

    interaction.client.timers.append(asyncio.create_task(later()))
    await interaction.response.send_message("Soon gone")


@app_commands.command(description="Posts, pins and edits before it replies.")
async def ping(interaction, member: discord.Member):
    only = discord.AllowedMentions(users=[member])
    text = f"{member.mention} after {interaction.user.mention}"
    message = await interaction.channel.send(text, allowed_mentions=only)
    await message.pin()
    await message.edit(content=f"{text}!", allowed_mentions=only)
    await interaction.response.send_message("Done")


@app_commands.command(description="Reads a file.")
async def upload(interaction, file: discord.Attachment):
    await interaction.response.send_message((await file.read()).decode())


@app_commands.command(description="Sends a file.")
async def download(interaction, text: str, private: bool = False):
    file = discord.File(io.BytesIO(text.encode()), "note.txt", description="A note")
    await interaction.response.send_message(file=file, ephemeral=private)


@app_commands.command(description="Posts later.")
async def remind(interaction, seconds: int):
    async def later():
        await asyncio.sleep(seconds)
        await interaction.channel.send("Time!")

    interaction.client.timers.append(asyncio.create_task(later()))
    await interaction.response.send_message("Set")


@app_commands.command(description="Thinks first.")
async def slow(interaction):
    await interaction.response.defer(ephemeral=True)
    await asyncio.to_thread(sum, range(1000))
    await interaction.followup.send("Thought")


@app_commands.command(description="Misbehaves.")
async def fail(interaction, how: str):
    async def crash():
        raise ValueError("lost task")

    match how:
        case "raise":
            raise ValueError("broken")
        case "think":
            await interaction.response.defer()
        case "log":
            log.error("something broke")
            await interaction.response.send_message("Sorry")
        case "task":
            interaction.client.timers.append(asyncio.create_task(crash()))
            await interaction.response.send_message("Fine")
        case "everyone":
            loud = discord.AllowedMentions(everyone=True)
            await interaction.response.send_message("@everyone", allowed_mentions=loud)


turn = app_commands.Group(name="turn", description="Turns.")


@turn.command(description="Ends a turn.")
async def end(interaction, note: str = "ended"):
    await interaction.response.send_message(note)
