"""Fights under pressure, built and played through real commands, and checked as they go."""

import math
import re
from itertools import count

from benchmarks.rig import Reply, Rig, require
from tests.standin import Upload

GAMES = ("majesty", "reclaimers")
HERO = "Kandor"
MOVES_A_TURN = 3

PLACES = ("Gate", "Yard", "Keep", "Well", "Forge", "Stable", "Chapel", "Bridge")
_SYLLABLES = [consonant + vowel for consonant in "bdfglmrv" for vowel in "ao"]
_ALLIES = 3
# Every name ends so. A copy gets an ending of its own, so no two fights share a map's labels.
_ENDING = "qzx"
_copies = count()
_MOVED = {
    "majesty": re.compile(r"for \d+ AP.*\d+ AP left", re.DOTALL),
    "reclaimers": re.compile(r"(−\d\W* to the action|no penalty)(?!\W* \(no pressure)"),
}
# A cost in AP, or a band and then what it costs.
_PRICED = re.compile(r"\d AP|in Melee| · (at most )?(Reach|Close|Short|Far|Impossible)[^·]* · \S")


def word(number: int, syllables: int) -> str:
    """A name that differs for each number below 16 to the power of `syllables`."""
    size = len(_SYLLABLES)
    return "".join(_SYLLABLES[number // size**n % size] for n in range(syllables))


def point(number: int, radius: float) -> str:
    """Points spread evenly by the golden angle; every fourth is in the air."""
    angle = number * 2.39996
    return (
        f"({radius * math.cos(angle):.1f}, {radius * math.sin(angle):.1f}, {3 * (number % 4 == 3)})"
    )


def require_prices(labels: list[str]) -> None:
    """25 suggestions, each with a price. Taking cover where one stands has none."""
    priced = [label for label in labels if _PRICED.search(label) or label == "take cover"]
    require(len(priced) == 25, f"Not 25 prices: {labels}")


class Fight:
    """One channel, its Host, and the player whose Kandor is up."""

    def __init__(self, rig: Rig, game: str, characters: int = 20) -> None:
        self.rig, self.game, self.channel = rig, game, rig.new_channel()
        self.host, self.player = rig.discord.add_user("host"), rig.discord.add_user("ana")
        self._others, self._ending, self._moves = characters - 1, _ENDING, 0

    def _name(self, number: int) -> str:
        return word(number % self._others, 2).title() + self._ending

    async def as_host(self, name: str, /, **options: object) -> Reply:
        """A command of the Host's, which must succeed."""
        return await self.rig.change(self.host, self.channel, name, **options)

    async def as_player(self, name: str, /, **options: object) -> Reply:
        """A command of the player's, which must succeed."""
        return await self.rig.change(self.player, self.channel, name, **options)

    async def lay_out(self) -> None:
        """Start the encounter, with eight places."""
        majesty = self.game == "majesty"
        await self.as_host("encounter start", game=self.game)
        for n, place in enumerate(PLACES):
            at = point(n, 9) if majesty else f"close from {PLACES[n - 1]}"
            await self.as_host("host place", name=place, **({"at": at} if majesty or n else {}))
        if not majesty:
            await self.as_host("host link", from_=PLACES[-1], to=PLACES[0], distance="close")

    async def stage(self) -> None:
        """Eight places and everyone but Kandor. Each has moved, and stands on a spot of its own."""
        majesty = self.game == "majesty"
        await self.lay_out()
        for n in range(self._others):
            figures: dict[str, object] = (
                {"at": point(n, 12 + n**0.5 * 1.5), "speed": 7 + n % 9}
                if majesty
                else {"at": PLACES[n % len(PLACES)], "agility": str(2 + n % 3)}
            )
            side = "party" if n < _ALLIES else "foes"
            await self.as_host("host add", name=self._name(n), side=side, **figures)
            await self.as_host("move", character=self._name(n), to="1 north" if majesty else "4 m")

    async def export(self) -> bytes:
        """The staged scene, for `copy`."""
        sent = self.rig.discord.slash(self.host, self.channel, "encounter export")
        await sent
        await self.rig.discord.until(lambda: sent.messages[-1].files)
        [data] = sent.messages[-1].files.values()
        return bytes(data)

    async def copy(self, export: bytes) -> None:
        """Stage the same scene in one command, under other names."""
        # Backwards, since a map that shortens a name keeps its last letters.
        self._ending = word(next(_copies), 3)[::-1]
        upload = Upload("fight.json", export.replace(_ENDING.encode(), self._ending.encode()))
        await self.as_host("encounter import", file=upload, fresh=True)

    async def begin(self) -> None:
        """Kandor joins, and is first up."""
        if self.game == "majesty":
            await self.as_player("join", name=HERO, at="(0, 0)", speed=21, swiftness=9)
            await self._announced("turn begin")
        else:
            await self.as_player("join", name=HERO, at=PLACES[0], agility="2")
            await self._announced("turn begin", first=HERO)

    async def move(self) -> float:
        """Move Kandor somewhere new by a name, at a price. Returns the seconds to the reply."""
        self._moves += 1
        if self.game == "majesty":
            to = f"1 toward {self._name(self._moves)}"
        else:
            to = PLACES[self._moves % len(PLACES)]
        text, seconds = await self.as_player("move", to=to)
        require(_MOVED[self.game].search(text), f"Not priced under pressure: {text}")
        return seconds

    async def wander(self, steps: int) -> None:
        """Make so many moves during a pause, where no turn has to end, and then go on."""
        await self.as_host("turn pause")
        for n in range(steps):
            await self.as_player("move", to=PLACES[(self._moves + n + 1) % len(PLACES)])
        self._moves += max(0, steps)
        await self._announced("turn begin")

    async def suggest(self, typed: str = "") -> float:
        """Ask where Kandor could go. Returns the seconds to 25 priced suggestions."""
        labels, seconds = await self.rig.suggest(self.player, self.channel, typed)
        require_prices(labels)
        return seconds

    async def next_turn(self) -> None:
        """End Kandor's turn, and have the Host hand him another. Each is answered with a card."""
        await self._announced("turn end")
        await self._announced("turn give", character=HERO)

    async def _announced(self, name: str, /, **options: object) -> None:
        user = self.player if name == "turn end" else self.host
        await self.rig.card(user, self.channel, name, **options)

    def steps(self) -> int:
        """How many steps the database holds for this fight."""
        return self.rig.count(
            "SELECT count(*) FROM steps JOIN encounters ON id = encounter_id WHERE channel_id = ?",
            self.channel.id,
        )


async def new_fight(rig: Rig, game: str, characters: int = 20) -> Fight:
    """A fight in which Kandor is up."""
    fight = Fight(rig, game, characters)
    await fight.stage()
    await fight.begin()
    return fight


async def scenes(rig: Rig) -> dict[str, bytes]:
    """A staged scene of each game, to copy."""
    exports = {}
    for game in GAMES:
        fight = Fight(rig, game)
        await fight.stage()
        exports[game] = await fight.export()
    return exports


async def copied_fight(rig: Rig, game: str, exports: dict[str, bytes]) -> Fight:
    """A fight of 20 in which Kandor is up, made in three commands."""
    fight = Fight(rig, game)
    await fight.copy(exports[game])
    await fight.begin()
    return fight


class Bare:
    """A channel of the floor's."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.channel, self.player = rig, rig.new_channel(), rig.discord.add_user("ana")

    async def move(self) -> float:
        """The seconds to the reply."""
        return (await self.rig.change(self.player, self.channel, "move", to="Gate")).seconds

    async def suggest(self) -> float:
        """The seconds to 25 fixed choices."""
        labels, seconds = await self.rig.suggest(self.player, self.channel, "")
        require(len(labels) == 25, "The floor gave too few choices.")
        return seconds
