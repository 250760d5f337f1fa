"""For `cubit check`: try to read every stored encounter, changing nothing."""

from contextlib import aclosing

from bot.store import records
from bot.store.engines import engine_for, stored_version


async def damaged_encounters(url: str) -> list[str]:
    """A sentence for each encounter that can't be read."""
    engine, damaged = engine_for(url), []
    if not await stored_version(engine):
        return []
    async with (
        engine.snapshot() as transaction,
        aclosing(transaction.batches(records.SELECT)) as batches,
    ):
        async for rows in batches:
            for row in rows:
                try:
                    records.from_rows(row, [])
                except records.DamagedError as error:
                    damaged.append(str(error))
    return damaged
