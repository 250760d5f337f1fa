"""What the local table remembers between runs on one database."""

from typing import Self

from pydantic import BaseModel, ValidationError, model_validator

from bot.store.database import Database, StoreError

_WORLD = "local table"
_RUNS = "local table runs"
_READ = "SELECT value FROM marks WHERE name = ?"
_WRITE = (
    "INSERT INTO marks (name, value) VALUES (?, ?) "
    "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)
# Ids sort by time, and an encounter's is that of the interaction that started it.
_FIGHTS = (
    "SELECT e.channel_id FROM encounters e JOIN steps s ON s.encounter_id = e.id "
    "WHERE e.ended = 0 GROUP BY e.channel_id ORDER BY MAX(COALESCE(s.interaction_id, e.id)) DESC"
)


class SavedChannel(BaseModel):
    """A channel, whose parent is its server, or a thread, whose parent is its channel."""

    id: int
    parent_id: int
    name: str


class World(BaseModel):
    """The simulated Discord's ids by name, and its clock in seconds since the first run."""

    clock: float = 0
    people: dict[str, int] = {}
    servers: dict[str, int] = {}
    rooms: list[SavedChannel] = []  # the stored name for channels and threads
    sample_played: bool = False
    samples: dict[str, str] = {}
    """The channel of each sample fight that has been played, by the sample's name."""

    @model_validator(mode="after")
    def _name_the_sample(self) -> Self:
        # Older records have only the flag, and set it for this sample alone.
        if self.sample_played and not self.samples:
            self.samples = {"majesty": "general"}
        return self


class TableStore:
    """Keeps a world in the database's marks. With no database it keeps nothing."""

    def __init__(self, database: Database | None = None) -> None:
        self.world = World()
        self.run = 0
        self._database = database
        self._written = ""

    @classmethod
    async def begin(cls, database: Database) -> Self:
        """Load the world and count one more run, before that run can hand out an id."""
        store = cls(database)
        try:
            for (text,) in await database.read(_READ, [_WORLD]):
                store.world = World.model_validate_json(text)
                # Ids sort by time, and a busy run's get a little ahead of its clock.
                store.world.clock += 0.1
            for (runs,) in await database.read(_READ, [_RUNS]):
                store.run = int(runs) + 1
        except (ValidationError, ValueError):
            raise StoreError("This database's record of the local table is damaged.") from None
        await database.write([(_WRITE, [_RUNS, str(store.run)])])
        return store

    async def fights(self) -> list[int]:
        """The channels with a fight in progress, the last one played first."""
        rows = await self._database.read(_FIGHTS) if self._database else []
        return [channel for (channel,) in rows]

    async def save(self, clock: float) -> None:
        """Write the world if it has changed."""
        if self._database is None:
            return
        self.world.clock = clock
        text = self.world.model_dump_json()
        if text != self._written:
            await self._database.write([(_WRITE, [_WORLD, text])])
            self._written = text
