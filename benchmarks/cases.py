"""What `hold` does in the largest scenes."""

from benchmarks.fights import HERO, word
from benchmarks.histories import read_export
from benchmarks.largest import PACK, effect, place
from benchmarks.sizes import Limits
from benchmarks.uploads import picture, table
from benchmarks.watch import Table
from bot.rules import limits
from tests.standin import Upload


def _route(game: str, legs: int) -> str:
    if game == "majesty":
        return " then ".join(("0.2 north", "0.2 east")[n % 2] for n in range(legs))
    return " then ".join(place(2 + n) for n in range(legs))


async def _moves(scene: Table, *, calm: bool) -> None:
    """The pack's keystrokes and moves."""
    majesty = scene.game == "majesty"
    ways = [
        HERO,
        *(("retreat 3", f"around {HERO}") if majesty else ("flee", f"short toward {HERO}")),
    ]
    for typed in ("", "Ha", f"{_route(scene.game, 1)} then "):
        await scene.type_move(typed, PACK)
    if majesty or calm:
        ways += [_route(scene.game, 8), _route(scene.game, limits.WAYPOINTS)]
    for to in ways:
        await scene.attempt("move", character=PACK, to=to)
    length = "3" if majesty else "close"
    await scene.attempt("host push", character=PACK, distance=length, from_=HERO)


async def _looks(scene: Table) -> None:
    await scene.fetch("map")
    await scene.fetch("map", character=HERO, **{} if scene.game == "majesty" else {"view": "scene"})
    await scene.ask("board", PACK)
    await scene.ask("distance", PACK, from_=HERO)
    await scene.ask("distance", HERO, from_=PACK, to=HERO)


async def play(scene: Table) -> None:
    """The pack moves and is looked at in calm, and then under pressure, where turns pass too."""
    majesty = scene.game == "majesty"
    scene.mood = ", calm"
    await _moves(scene, calm=True)
    await scene.type_move("", HERO)
    await _looks(scene)
    await scene.board()

    scene.mood = ", under pressure"
    card = await scene.do("turn begin", **{} if majesty else {"first": PACK})
    await scene.tap(card, "Host…", "Defeated")
    if majesty:
        await scene.tap(await scene.tap(card, "Move…", "Confirm"), "East", r"\d AP")
    else:
        await scene.tap(card, "Go to…", "Somewhere else…")
    await _moves(scene, calm=False)
    await _looks(scene)
    if majesty:  # the pack is out of range, where a bare Strike would only ask
        await scene.attempt("move", character=PACK, to=HERO, action="Strike")
    action = "Spiritual Effect" if majesty else "Attack"
    await scene.attempt("act", character=PACK, what=action, target=HERO)
    await scene.do("move", character=PACK, to=f"{'1' if majesty else 'close'} toward {HERO}")
    await scene.do("host rule", cost=2)
    await scene.do("turn end")
    await scene.do("undo")
    await scene.do("host redo")
    await scene.do("turn give", character=PACK)
    if majesty:
        await scene.do("host ap", character=PACK, amount=1)
    await scene.do("turn pause")
    scene.mood = ""


async def change(scene: Table, most: Limits) -> None:
    """The other commands, each on as many characters as it takes."""
    majesty = scene.game == "majesty"
    await scene.attempt("host put", character=PACK, at=place(3))
    await scene.attempt("host edit", character=PACK, name="Fiend")
    await scene.attempt("host remove", name=place(5))
    await scene.attempt("area remove", name=f"{'Bog' if majesty else 'Fog'}{word(1, 2)}")
    await scene.attempt("track", name=f"Pool{word(0, 1)}", amount="-5", character="everyone")
    await scene.attempt("encounter set", **{"leeway": "0.25"} if majesty else {"scale": "2"})
    await scene.do("portrait", character=PACK, file=Upload("imp.jpg", picture(most.pixels)))
    await scene.do("host cohost", member=scene.rig.discord.add_user("ben"))
    if majesty:
        await scene.attempt("sing", song="Winds of Heaven", amount=3, character=HERO)
        await scene.attempt("host picture", width="50")
    else:
        await scene.attempt("host link", from_=place(0), to=place(1), distance="far")
    await scene.do("host edit", character=PACK, side="bystanders")
    await scene.type_option("move", "with")
    await scene.do("undo")
    await scene.do("away", player=True)
    await scene.do("leave", player=True)
    await scene.type_option("join", "name", player=True)
    await scene.do("join", player=True, name=HERO, at=place(0))
    await scene.do("host remove", name=PACK)
    await scene.attempt("host add", name="Rat", count=min(limits.PACK, most.characters - 1))
    await scene.do("undo")
    await scene.ask("log", PACK)
    await scene.ask("log", PACK, character=PACK)
    await scene.ask("cost", "AP|Far", distance="40")
    await scene.ask("help", "/move")


async def keep(scene: Table, most: Limits) -> None:
    """The library, and every option's suggestions while the pack is hidden and while it is not."""
    column = "speed" if scene.game == "majesty" else "threat"
    foes = [f"Foe{word(n, 3)},{1 + n % 9}" for n in range(most.foes - 1)]
    await scene.ask("library import", f"{len(foes):,} foes", file=table(f"name,{column}", foes))
    await scene.ask("library save", "is in your library", what=PACK)
    await scene.ask("library save", "is in your library", what="scene", as_="Halls")
    await scene.ask("library list", "Foe")
    await scene.type_everything(PACK)
    await scene.do("host hide", character=PACK)
    await scene.type_option("host reveal", "character")
    await scene.fetch("map")
    await scene.do("host reveal", character=PACK)

    other = scene.beside()
    await other.do("encounter start", game=scene.game)
    await other.do("library use", name="Halls")
    await other.ask("library remove", "is removed", name="Halls")


async def lengthen(scene: Table, most: Limits) -> None:
    """Steps that each change the effects of the whole pack."""
    options = {"name": effect(0), "character": PACK}
    for _ in range(0, most.large_steps, 2):
        await scene.repeat("effect remove", [options])
        await scene.repeat("effect add", [options])


async def transfer(scene: Table) -> str:
    """Replay, export, import, end and erase. Returns a note of what the export held."""
    await scene.fetch("replay")
    file, kept = read_export(await scene.fetch("encounter export"))
    note = f"hold, {scene.game}, {scene.scene}: {kept:,} steps of {scene.steps():,} were exported."
    await scene.beside().do("encounter import", file=file, fresh=True)
    other = scene.beside()
    await other.do("encounter import", file=file)
    manager = scene.beside()
    manager.host = scene.rig.discord.add_user("admin", manage_guild=True)
    await manager.ask("storage", "MiB")
    await scene.do("encounter end")
    await scene.do("encounter resume")
    await scene.tap(await scene.ask("encounter delete", "(?i)erase"), "Delete", "are erased")
    await other.ask("forgetme", "Erased:")
    return note
