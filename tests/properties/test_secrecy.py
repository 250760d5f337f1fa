"""Players see the same whatever is hidden, wherever it is, and whatever a foe's totals are."""

import random
import re
from unittest import mock

import pytest

from bot.local.exchange import LineError
from bot.local.table import open_table
from bot.present.maps import animation
from bot.referee import play
from tests.playing import SOAK, Game
from tests.properties import lines

# The Host names the hidden one by the end of its name, which survives being renumbered.
SECRETS = {
    "majesty": [
        ("Lurker", "(1, 0.5)", ["2 up", "1 west", "2 down"]),
        ("Extra", "(-300, 40, -7)", ["1 east", "2 north", "1 ne"]),
        ("Bos", "(7, 2)", ["0.5 south", "2 east", "2 up"]),
    ],
    "reclaimers": [
        ("Lurker", "Gate", ["reach toward Tower", "close toward Tower", "reach"]),
        ("Extra", "far from Tower", ["close", "reach", "reach away from Ana"]),
        ("Door", "reach from Keep", ["reach", "close toward Ana", "close"]),
    ],
}
# On cells the first two stand in the others' way.
_ON_CELLS = [
    ("Lurker", "D4", ["D5", "E4", "away from Ana"]),
    ("Extra", "G4", ["G5", "toward Ana", "south"]),
    ("Bos", "X24", ["X23", "north", "W20"]),
]
SECRETS |= dict.fromkeys(("5e", "three-action", "hexes"), _ON_CELLS)
SECRETS["inches"] = SECRETS["majesty"]
SECRETS["zones"] = [
    ("Lurker", "Gate", ["Yard", "Tower", "Keep"]),
    ("Extra", "Keep", ["Tower", "Gate", "Yard"]),
    ("Door", "Yard", ["Gate", "Keep", "Tower"]),
]
# What else the Host keeps secret, one entry for each of those. A foe's totals are too high to
# run out. The first Lurker is near enough to be sensed and to hear Songs.
KEPT = {
    "majesty": [
        """
        /area add name:Ward size:4 at:(0, 0) amount:x0.5 edge:dominion hidden:yes
        /area add name:Aura size:6 x 6 on:{} amount:x2 edge:wall
        /sing song:Winds amount:3 character:{}
        """,
        "/area add name:Pit size:1 at:(200, 0) hidden:yes",
        """
        /area add name:Nave size:9 x 9 x 9 on:{} effect:Dim affects:party turns:1
        /area add name:Wards size:30 at:(3, 3) effect:Bog amount:x0.1 hidden:yes cycles:1
        /sing song:Hymn character:{}
        """,
    ],
    "reclaimers": ["", "", ""],
}
_AREAS = [
    "/area add name:Ward size:5 at:Ana hidden:yes\n/area add name:Aura size:5 on:{}",
    "/area add name:Pit size:10 at:Boss effect:Difficult hidden:yes",
    "/area add name:Nave size:5 on:{} effect:Dim affects:party turns:1",
]
KEPT |= dict.fromkeys(lines.OTHER_GAMES, _AREAS)
# The other games share their order and most of their code, so they get fewer runs, and outside
# a soak only one of them waits for the hidden.
CASES = [
    (game, turns, seed)
    for game in SECRETS
    for turns in ("wait", "pass")
    for seed in range(1 if not SOAK else 5 if game in lines.OTHER_GAMES else 25)
    if SOAK or turns == "pass" or game in ("majesty", "reclaimers", "5e")
]
TOTALS = (
    "/track name:Endurance amount:{}00 character:foes",
    "/track name:Secret{} amount:3/9 character:Boss",
)
PLAYERS = (
    *(line for line in lines.FIELD if line.startswith(("/area", "/sing", "/track"))),
    "/effect add name:Secret5 amount:-1",
    *lines.PLAY,
    *lines.ASK,
    "/join name:{new}",
    "/effect add name:{effect} character:party",
    "/undo",
)
HOSTS = (
    "/move to:{route} character:{foe}",
    "/host add name:{new} [count:{n}] [at:{at}]",
    "/host put character:{foe} at:{at}",
    "/host push character:{foe} distance:{length} from:{place}",
    "/effect add name:Label character:foes",
    "/track name:Endurance amount:-7 character:{foe}",
    "/track name:Endurance amount:+30 character:Boss",
)
MEMBERS = ("ana", "ben", "admin")  # the last has Manage Server
OPENERS = ("click Target…", "click Target…", "pick More…", "click Interrupt", "/board")
MANAGING = (
    *("/replay", "/encounter export", "/library save what:scene", "/storage", "/undo"),
    *("type /host reveal character:", "/host reveal character:Lurker", "/encounter delete"),
    *("/encounter end", "/encounter export", "/encounter resume"),
)
PUBLIC_WORDS = {
    # The Host can see the hidden one, so only players try the names that it may have.
    "foe": ("Boss", "Imp", "Imp 2"),
    "acting": ("",),
}


class Audience:
    """Runs lines, and keeps all that a player could see of them."""

    def __init__(self, game):
        self.game, self.seen, self.on_card = game, [], []

    async def say(self, person, line):
        exchange = await self.game.run(f"{person}: {line}")
        if person != "host":
            self.seen.append((line, exchange.choices))
        self.seen.extend(
            (
                m.edit,
                re.sub(r"<@\d+>", "@", m.text),
                m.buttons,
                m.options,
                m.pings,
                [f.read_bytes() for f in m.files],
            )
            for m in exchange.messages
            if not m.private or "host" not in (person, m.to)
        )
        for message in exchange.messages:
            if message.options and not message.private:
                self.on_card = message.options
        return exchange

    async def pick(self, person, rng):
        closed = (await self.game.state()).game == "reclaimers"
        labels = (await self.say(person, "click Go to…")).reply.options if closed else self.on_card
        if labels:
            await self.say(person, f"pick {rng.choice(labels)}")

    async def explore(self, rng):
        for person in MEMBERS:
            await self.follow(person, rng.choice(OPENERS), rng)

    async def follow(self, person, line, rng):
        """Open private controls, and then choose from whatever each answer offers."""
        for _ in range(3):
            try:
                exchange = await self.say(person, line)
            except LineError:
                self.seen.append((line, "is not on offer"))
                return
            if exchange.form or not (exchange.reply.private and exchange.reply.options):
                return
            line = f"pick {rng.choice(exchange.reply.options)}"

    async def hide(self, game_name, variant, *, waited_for=False):
        name, at, _ = SECRETS[game_name][variant]
        # The table sees when play waits for the Host, so that is at one point in every variant.
        place = "initiative:9" if waited_for and game_name in lines.OTHER_GAMES else ""
        await self.say("host", f"/host add name:{name} at:{at} hidden:yes {place}")
        for line in filter(str.strip, KEPT[game_name][variant].splitlines()):
            await self.game.play(f"host: {line.format(name)}")
            assert [message.private for message in self.game.last.messages] == [True]

    async def begin(self, seed):
        with mock.patch.object(play, "_dice", random.Random(seed)):
            await self.say("host", "/turn begin")

    async def hidden_turn(self, move):
        hidden = next(c for c in (await self.game.state()).characters.values() if c.hidden)
        await self.say("host", f"/turn give character:{hidden.name}")
        await self.say("host", f"/move to:{move} character:{hidden.name}")
        await self.say("ana", "/board")
        await self.say("host", "/turn end")


async def what_players_see(folder, game_name, variant, seed, *, passing=False):
    """With `passing`, at the default settings, and the last variant hides nobody and nothing."""
    name, _, hidden_moves = SECRETS[game_name][variant]
    words, rng = lines.GRAMMARS[game_name] | PUBLIC_WORDS, random.Random(seed)
    players = words | {"who": ("Ana", "Ben", "Boss", "Imp", "Lurker", "Extra", "Bos", "Lur")}
    hosts = words | {"who": ("Ana", "Boss"), "place": ("Gate", "Yard", "Tower"), "area": ("Bog",)}
    async with open_table(f"sqlite:///{folder}/{name}.db", out=folder / name) as table:
        audience = Audience(Game(table))
        say = audience.say
        await audience.game.play(lines.OPENINGS[game_name])
        if not passing or variant < len(SECRETS[game_name]) - 1:
            await audience.hide(game_name, variant, waited_for=not passing)
        if not passing:
            await say("host", "/encounter set secret_turns:wait")
        await say("admin", "/join name:Owner")
        for line in TOTALS:
            await say("host", line.format(variant + 5))
        await audience.begin(seed)
        for step in range(64 if SOAK or game_name not in lines.OTHER_GAMES else 27):
            if step % 5 == 4:
                await say("host", "/turn end")
            elif step % 13 == 12 and not passing:
                await audience.hidden_turn(hidden_moves[step // 13 % 3])
            elif step % 4 == 1:
                await audience.pick(rng.choice(MEMBERS), rng)
            elif step % 4 == 3:
                await audience.explore(rng)
            elif rng.random() < 0.2:
                await say("host", lines.fill(rng.choice(HOSTS), hosts, rng))
            else:
                await say(rng.choice(MEMBERS), lines.fill(rng.choice(PLAYERS), players, rng))
        for line in ("/log", "/board", "/map", "/distance", "type /move to:"):
            await say("ana", line)
            await say("admin", line)
        await say("ana", "/map view:scene")
        for line in MANAGING:
            await say("admin", line)
    return audience.seen


@pytest.mark.soak
@pytest.mark.parametrize(("game_name", "turns", "seed"), CASES)
async def test_players_see_the_same(tmp_path, monkeypatch, game_name, turns, seed):
    if seed or not SOAK:  # the replay has every step, in fewer frames
        monkeypatch.setattr(animation, "_GLIDES", animation.FEWEST_GLIDES)
    passing = turns == "pass"
    first, *others = [
        await what_players_see(tmp_path, game_name, variant, seed, passing=passing)
        for variant in range(len(SECRETS[game_name]))
    ]
    for other in others:
        for expected, got in zip(first, other, strict=True):
            assert got[:5] == expected[:5]
            assert got == expected, "a map differs"


@pytest.fixture
async def ambush(duel):
    await duel.play("host: /encounter set secret_turns:wait")
    await duel.play("host: /host add name:Lurker hidden:yes at:(0, 2) swiftness:4")
    return duel


async def test_a_hidden_name_gets_the_reply_for_an_unknown_one(ambush):
    for line in (
        "/move to:{}",
        "/distance to:{}",
        "/act what:Strike target:{}",
        "/map character:{}",
    ):
        hidden = await ambush.ask("ana: " + line.format("Lurker"))
        assert hidden == (await ambush.ask("ana: " + line.format("Zorgon"))).replace(
            "Zorgon", "Lurker"
        )


async def test_on_its_turn_the_table_reads_only_that_the_host_is_up(ambush):
    assert (await ambush.play("ana: /turn end")).endswith(
        "The Host is up. " + ambush.table.member("host").mention
    )
    await ambush.play("host: /move to:2 up say:Hiss")
    assert [message.private for message in ambush.last.messages] == [True]
    assert "Lurker" in await ambush.ask("host: /board")
    assert "Lurker" in await ambush.ask("host: /log")
    await ambush.play("host: /undo")
    assert [message.private for message in ambush.last.messages] == [True]


async def test_a_hidden_foe_takes_its_sides_turn_unseen(raid):
    await raid.play("host: /host add name:Sniper hidden:yes at:Tower\nana: /turn end")
    board = await raid.ask("ana: /board")
    await raid.play("host: /move to:close toward Gate character:Sniper")
    assert [message.private for message in raid.last.messages] == [True]
    assert await raid.ask("ana: /board") == board


async def test_a_visible_foe_can_be_moved_by_a_hidden_one_without_naming_it(ambush):
    await ambush.play("host: /turn give character:Echthra")
    for line in (
        "/move to:2 toward Lurker",
        "/act what:Spiritual Effect target:Lurker",
        "/host push character:Kandor distance:1 from:Lurker",
        "/turn end",
    ):
        await ambush.play(f"host: {line}")
        assert not any("Lurker" in m.text for m in ambush.last.messages if not m.private)
    assert "Lurker" not in await ambush.ask("ana: /log")


async def test_hiding_takes_a_character_out_of_the_log_and_revealing_shows_it(duel):
    await duel.play("host: /host hide character:Echthra")
    for question in ("/log", "/board", "/distance"):
        assert "Echthra" not in await duel.ask(f"ana: {question}")
    await duel.play("host: /host reveal character:Echthra")
    assert "for 4 AP" in await duel.play("ana: /move to:Echthra")


async def test_a_player_may_take_a_hidden_characters_name(ambush):
    await ambush.play("ben: /join name:Lurker")
    assert [m.to for m in ambush.last.messages if m.private] == ["host"]
    assert not any("Lurker 2" in m.text for m in ambush.last.messages if not m.private)
    assert (await ambush.character("Lurker 2")).hidden


async def test_a_secret_step_does_not_come_between_a_player_and_their_undo(ambush):
    await ambush.play("""
        ana: /move to:1 north
        host: /host put character:Lurker at:(9, 9)
        ana: /move to:2 north
        host: /host add name:Ghost hidden:yes
        ana: click Undo
        ana: /undo
    """)
    kandor = await ambush.character("Kandor")
    assert (kandor.at, kandor.budget.ap) == ((0, 0, 0), 7)
    assert (await ambush.character("Lurker")).at == (9, 9, 0)
    assert (await ambush.character("Ghost")).hidden
    assert "isn't yours" in await ambush.ask("ana: /undo")


async def test_one_hidden_beside_a_mover_goes_back_with_it(raid):
    await raid.play("""
        host: /host add name:Spy hidden:yes
        ana: /move to:short toward Tower
        host: /host put character:Spy at:Vex
        ana: /undo
    """)
    assert "Gate: Reach" in await raid.ask("host: /distance from:Spy to:Gate")


async def test_a_hidden_packmate_changes_no_button(duel):
    await duel.play("host: /host add name:Imp count:2 at:(0, 6)\nhost: /turn give character:Imp")
    card = duel.last.reply
    await duel.play("host: /undo\nhost: /host add name:Imp hidden:yes at:(60, 0)")
    await duel.play("host: /turn give character:Imp")
    (again,) = (m for m in duel.last.messages if m.buttons and not (m.edit or m.private))
    assert (again.buttons, again.options) == (card.buttons, card.options)
    await duel.play("host: click Strike Kandor")
    assert (await duel.character("Imp 3")).at == (60, 0, 0)


async def test_when_only_hidden_foes_are_left_the_table_hears_that_the_host_is_up(raid):
    await raid.play("host: /encounter set secret_turns:wait")
    await raid.play("host: /host add name:Spy hidden:yes\nana: /turn end")
    assert "The Host is up" in await raid.play("host: /effect add name:Defeated character:Raider")
    assert "the Host is up" in await raid.ask("ana: /move to:Yard")


async def test_a_hidden_walkers_distance_is_corrected_without_bending_the_scene(raid):
    await raid.play("""
        host: /host add name:Spy hidden:yes at:Gate
        host: /turn pause
        host: /move to:far toward Tower character:Spy
        host: /host link from:Spy to:Tower distance:impossible
    """)
    assert "Impossible (80 m)" in await raid.ask("host: /distance from:Spy to:Tower")
    assert "Impossible (80 m)" in await raid.ask("ana: /distance to:Tower")


async def test_a_place_set_by_a_hidden_character_is_joined_to_the_scene(raid):
    await raid.play("host: /host add name:Spy hidden:yes at:close from Gate")
    assert "Spy" not in await raid.play("host: /host place name:Nest at:close from Spy")
    assert "at most Short" in await raid.ask("ana: /distance to:Nest")
