-- Runs unchanged on SQLite and PostgreSQL. Times are seconds since 1970, UTC.

CREATE TABLE encounters (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT,                   -- a thread's channel
    serial BIGINT NOT NULL,             -- counts a channel's encounters; the highest is current
    ended BIGINT NOT NULL,
    format BIGINT NOT NULL,
    version BIGINT NOT NULL,
    head BIGINT,                        -- the step that /undo takes back
    redo BIGINT,                        -- the undo that /host redo reverses
    seats BIGINT NOT NULL,              -- how many seats were ever given out
    rules TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (channel_id, serial)
);
CREATE INDEX encounters_by_guild ON encounters (guild_id);

CREATE TABLE seats (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    host BIGINT NOT NULL,
    PRIMARY KEY (encounter_id, seat)
);
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE steps (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    interaction_id BIGINT UNIQUE,
    body TEXT NOT NULL,
    PRIMARY KEY (encounter_id, version)
);

-- What the pinned board shows. It is behind while its version is below the encounter's.
CREATE TABLE boards (
    encounter_id BIGINT PRIMARY KEY REFERENCES encounters (id) ON DELETE CASCADE,
    message_id BIGINT,
    version BIGINT NOT NULL,
    digest TEXT NOT NULL
);

-- Advice that the Host has been given, so that it is given once.
CREATE TABLE notices (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (encounter_id, kind)
);

-- Posts to send, and the remind and skip timers. A row with no due time is parked.
CREATE TABLE outbox (
    id TEXT PRIMARY KEY,
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    version BIGINT NOT NULL,
    kind TEXT NOT NULL,
    due DOUBLE PRECISION,
    attempts BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE INDEX outbox_by_channel ON outbox (channel_id);
CREATE INDEX outbox_by_encounter ON outbox (encounter_id);

-- The commands behind buttons that are too long for a button's id.
CREATE TABLE offers (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    slot TEXT NOT NULL,
    token BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (encounter_id, user_id, slot)
);

-- Characters that come back with /join.
CREATE TABLE sheets (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    saved DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, name)
);

-- Channel 0 stands for the whole server.
CREATE TABLE purges (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    due DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);

CREATE TABLE marks (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
