-- Each picture once for each server. SQLite keeps bytes as they are under any type's name.
CREATE TABLE pictures (
    guild_id BIGINT NOT NULL,
    id TEXT NOT NULL,                   -- a digest of the bytes
    size BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (guild_id, id)
);

-- Who sent a picture, for /forgetme.
CREATE TABLE picture_senders (
    guild_id BIGINT NOT NULL,
    picture_id TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, picture_id, user_id),
    FOREIGN KEY (guild_id, picture_id) REFERENCES pictures (guild_id, id) ON DELETE CASCADE
);
CREATE INDEX picture_senders_by_user ON picture_senders (user_id);

-- Every picture that an encounter has had, since /undo can bring any of them back.
CREATE TABLE encounter_pictures (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    picture_id TEXT NOT NULL,
    version BIGINT NOT NULL,            -- the last step that brought it in
    PRIMARY KEY (encounter_id, picture_id)
);

ALTER TABLE sheets ADD COLUMN picture_id TEXT;
CREATE INDEX sheets_by_guild ON sheets (guild_id);

-- Hosts' foes and scenes. An entry with no game suits any.
CREATE TABLE library (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,                 -- folded
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, name, game)
);
CREATE INDEX library_by_user ON library (user_id);

CREATE TABLE library_pictures (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    picture_id TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, name, game, picture_id),
    FOREIGN KEY (guild_id, user_id, name, game)
        REFERENCES library (guild_id, user_id, name, game) ON DELETE CASCADE
);
