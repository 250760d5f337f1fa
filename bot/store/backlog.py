"""Statements for a channel whose messages were held up."""

from bot.store.database import Statement


def keep_newest_parked(channel: int, most: int) -> Statement:
    """Drop all but the newest of a channel's parked posts."""
    sql = (
        "DELETE FROM outbox WHERE channel_id = ? AND kind = 'post' AND due IS NULL AND id NOT IN ("
        "SELECT o.id FROM outbox o JOIN encounters e ON e.id = o.encounter_id "
        "WHERE o.channel_id = ? AND o.kind = 'post' "
        "ORDER BY e.serial DESC, o.version DESC, o.id DESC LIMIT ?)"
    )
    return sql, (channel, channel, most)


def warn_again(channel: int) -> Statement:
    """Make a channel's skip count as late, so that it warns instead: its notice was held up."""
    return "UPDATE outbox SET body = '0' WHERE channel_id = ? AND kind = 'skip'", (channel,)


def untold(encounter: int, kind: str) -> Statement:
    """This advice didn't reach the Host after all."""
    return "DELETE FROM notices WHERE encounter_id = ? AND kind = ?", (encounter, kind)
