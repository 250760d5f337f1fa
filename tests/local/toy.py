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
        self.add_dynamic_items(Press)
        for command in (echo, who, buttons, ping, upload, download, remind, slow, fail, turn):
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
async def download(interaction, text: str):
    file = discord.File(io.BytesIO(text.encode()), "note.txt", description="A note")
    await interaction.response.send_message(file=file)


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
