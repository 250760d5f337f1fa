"""/library save, import, list and remove, and finding an entry by its name."""

import re
from collections import Counter
from itertools import count

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Character
from bot.encounter.view import EncounterView
from bot.formats import files
from bot.formats.rosters.bestiary import read_bestiary
from bot.formats.stored import entries
from bot.formats.stored.entries import ANY_GAME, Listing, StoredEntry
from bot.language.labels import LABEL_BREAK
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted, echo, fold, listed
from bot.play.asking.completion import typed_so_far
from bot.play.cast.roster_import import AddRoster
from bot.play.cast.saved import own_name, saved_foe
from bot.play.cast.saved_keys import saved_key, saved_title
from bot.play.cast.saved_scenes import describe_scene, saved_scene
from bot.play.names import groups, name_rules, selection
from bot.present import board
from bot.present.buttons import LibraryPage
from bot.present.panels.library import HOW_TO_FILL
from bot.present.post import Post, Press, private
from bot.referee import quotas
from bot.referee.answers import view_here
from bot.referee.callers import Answer, Caller, require_host, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.rules import limits
from bot.store import libraries, pictures

SCENE = "scene"
_MEANS_THE_SCENE = re.compile(r"(?:the |this )?(?:whole )?(?:scene|encounter|map)|everything|all")
_MOST = {"foe": limits.LIBRARY_FOES, "scene": limits.LIBRARY_SCENES}


async def listings(store: EncounterStore, caller: Caller) -> list[Listing]:
    """The caller's own library in this server."""
    return await libraries.listings(store.database, caller.guild, caller.user)


def _game_title(listing: Listing) -> str:
    titles = filter(None, map(saved_title, listing.game.split()))
    return listed(titles, "or", most=2) or "Any game"


def _labelled(shelf: list[Listing]) -> list[tuple[str, Listing]]:
    """Each by its name, with its game where two games have that name."""
    uses = Counter(each.key[0] for each in shelf)
    return [
        (each.title if uses[each.key[0]] == 1 else f"{each.title} ({_game_title(each)})", each)
        for each in shelf
    ]


def _described(name: str, listing: Listing) -> str:
    return LABEL_BREAK.join(filter(None, [name, listing.summary]))


def _typed_name(shelf: list[Listing], typed: str) -> str:
    """Phones send back a suggestion's label, whose summary only the library can recognise."""
    name, _, summary = typed.partition(LABEL_BREAK)
    picked = any(summary.strip() == each.summary for each in shelf)
    return selection.typed_name(name if picked else typed)


def find(shelf: list[Listing], typed: str, game: str = ANY_GAME) -> Listing:
    """The entry that a name means, among those that suit a game."""
    text = _typed_name(shelf, typed)
    if not shelf:
        raise Refusal(f"Your library in this server is empty. {HOW_TO_FILL}")
    suited = [each for each in shelf if each.suits(game)]
    names = Names(_labelled(suited))
    foreign = next((each for each in shelf if each.key[0] == fold(text)), None)
    if foreign and not any(each.key[0] == fold(text) for each in suited):
        raise Refusal(
            f"{foreign.title} is for {_game_title(foreign)}, and this is "
            f"{saved_title(game)}. {code('/library list')} shows what you have."
        )
    try:
        return names.find(text, "anything in your library")
    except UnknownName:
        packs = {each.title: each.title for each in suited if each.kind == "foe"}
        if pack := Names(_labelled(suited), packs).pack_in_plural(text):
            return pack
        raise


async def suggest(
    store: EncounterStore, caller: Caller, typed: str, *, usable: bool
) -> list[Suggestion]:
    """The entries that half-typed text could become; if `usable`, only those for this game."""
    view = await view_here(store, caller) if usable else None
    game = saved_key(view.rules) if view else ANY_GAME
    names = Names(_labelled([each for each in await listings(store, caller) if each.suits(game)]))
    return [
        Suggestion(_described(label, each), label)
        for label, each in names.matching(typed_so_far(typed))
    ]


async def save(store: EncounterStore, caller: Caller, what: str, title: str | None) -> Answer:
    """Keep a character, a pack or the scene. Only a Host may, since it holds the secrets too."""
    record = require_host(await store.peek(caller.channel), caller, ended_too=True)
    view, shelf = view_for(record, caller), await listings(store, caller)
    text = selection.typed_name(what)
    if _means_the_scene(view, fold(text)):
        entry, said = await workers.compute(record, lambda: _scene(view, shelf, title))
    else:
        cast = _one_pack(view, text)
        name = name_rules.checked(view, title or own_name(view, cast, text))
        entry = entries.foe_entry(view, saved_foe(view, cast, name), saved_key(view.rules))
        said = f"{code('/library use')} or {bold('From library')} adds it to an encounter."
    replaced = await _keep(store, caller, shelf, [entry])
    listing, over = entry.listing, ", in place of the last" if replaced else ""
    saved = f"{bold(listing.title)} is in your library{over} ({listing.summary})."
    return Answer([private(saved, said)])


def _means_the_scene(view: EncounterView, text: str) -> bool:
    """A character's name wins over these words, and over the encounter's own name."""
    if any(text in (fold(c.name), fold(c.pack or "")) for c in view.state.characters.values()):
        return False
    return bool(_MEANS_THE_SCENE.fullmatch(text)) or text == fold(view.state.name or "")


def _one_pack(view: EncounterView, text: str) -> list[Character]:
    whole = f"{code('what:scene')} keeps the whole scene, with its places."
    try:
        packs = selection.group_by_pack(groups.several(view, text, fallen=True))
    except UnknownName as unknown:
        raise Refusal(f"{unknown} {whole}") from None
    if len(packs) > 1:
        names = listed((pack[0].pack or pack[0].name for pack in packs), "or")
        raise Refusal(f"Save one character or pack at a time: {names}. {whole}")
    return packs[0]


def _scene(view: EncounterView, shelf: list[Listing], title: str | None) -> tuple[StoredEntry, str]:
    scene = saved_scene(view)
    if not describe_scene(scene):
        raise Refusal(
            "There is nothing to keep yet: a scene is its map, places, areas and the Host's "
            "characters. Add some first."
        )
    taken = {each.key[0] for each in shelf}
    numbered = next(text for n in count(1) if fold(text := f"Scene {n}") not in taken)
    said = f"{code('/library use')} or {bold('From library')} sets it in another encounter."
    if len(scene.characters) < len(view.state.characters):
        said += " The players' characters are left out."
    title = name_rules.label(title or view.state.name or numbered)
    return entries.scene_entry(title, scene, saved_key(view.rules)), said


async def _keep(
    store: EncounterStore, caller: Caller, shelf: list[Listing], new: list[StoredEntry]
) -> list[Listing]:
    """Store entries, all or none. Returns the namesakes whose place they took."""
    by_name = {entry.listing.key[0]: entry.listing for entry in new}
    replaced = [old for old in shelf if (by := by_name.get(old.key[0])) and old.suits(by.game)]
    kind = new[0].listing.kind
    if other := next((old for old in replaced if old.kind != kind), None):
        raise Refusal(
            f"{echo(other.title)} is already a {other.kind} in your library. Give the {kind} "
            f"another name, or {code('/library remove')} that."
        )
    total = sum(old.kind == kind for old in shelf) - len(replaced) + len(new)
    if total > _MOST[kind]:
        raise Refusal(
            f"That would make {counted(total, kind)} in your library, and the limit is "
            f"{_MOST[kind]:,}. {code('/library remove')} makes room."
        )
    await quotas.require_room(store, caller.guild, sum(len(entry.body.encode()) for entry in new))
    whose = caller.guild, caller.user
    sweep = [pictures.sweep(caller.guild)] if replaced else []
    await store.database.write(
        [*libraries.remove(*whose, replaced), *libraries.add(*whose, new), *sweep]
    )
    return replaced


async def check_is_bestiary(store: EncounterStore, caller: Caller, filename: str) -> None:
    """Point a file of another kind to its own command."""
    kind = files.kind_of(filename)
    view = await view_here(store, caller)
    files.refuse_pictures(kind, game_of(view) if view else None)
    if kind != "roster":
        raise Refusal(
            f"A bestiary is a roster, whose name ends in {code('.csv')}. To keep an export's "
            f"scene, {code('/encounter import')} it, then {code('/library save what:scene')}."
        )


async def keep_bestiary(store: EncounterStore, caller: Caller, roster: AddRoster) -> Answer:
    """Keep every foe of a bestiary, or none."""
    view = await view_here(store, caller)
    rules = view.rules if view else None
    async with store.long_work.place(caller.channel):
        new, notes = await store.long_work.call(lambda: read_bestiary(roster, rules))
    replaced = await _keep(store, caller, await listings(store, caller), new)
    names = listed(entry.listing.title for entry in new)
    keys = dict.fromkeys(entry.listing.game.split()[0] for entry in new if entry.listing.game)
    games = listed(map(saved_title, keys))
    lines = [f"Your library gains {counted(len(new), 'foe')}{games and f' for {games}'}: {names}."]
    if replaced:
        lines.append(f"Replaced: your earlier {listed(old.title for old in replaced)}.")
    lines.append(f"{code('/library use')} or {bold('From library')} adds one to an encounter.")
    return Answer([private(*lines, *notes)])


async def show(
    store: EncounterStore, caller: Caller, press: Press[LibraryPage] | None = None
) -> Answer:
    """/library list, or another page of it."""
    shelf = await listings(store, caller)
    if not shelf:
        return Answer([private(f"Your library in this server is empty. {HOW_TO_FILL}")])
    rows = []
    for game in sorted({each.game for each in shelf}, reverse=True):
        part = [each for each in shelf if each.game == game]
        rows.append(bold(_game_title(part[0])))
        rows += [_described(each.title, each) for each in part]
    embed, buttons = board.paged(rows, press.control.page if press else 0, Press(0, LibraryPage()))
    kinds = Counter(each.kind for each in shelf)
    holds = listed(counted(number, kind) for kind, number in sorted(kinds.items()))
    text = f"{bold('Your library')} in this server: {holds}. Only you see it."
    post = Post(lines=(text,), embed=embed, buttons=buttons, private=True, replaces=bool(press))
    return Answer([post])


async def remove(store: EncounterStore, caller: Caller, name: str) -> Answer:
    """Erase an entry. That can't be undone, so only its whole name will do."""
    shelf = await listings(store, caller)
    listing = find(shelf, name)
    label = next(label for label, each in _labelled(shelf) if each is listing)
    if fold(_typed_name(shelf, name)) != fold(label):
        raise Refusal(f"Do you mean {label}? Removing can't be undone, so give its whole name.")
    erasure = [
        *libraries.remove(caller.guild, caller.user, [listing]),
        pictures.sweep(caller.guild),
    ]
    await store.database.write(erasure)
    await store.scrub()
    return Answer([private(f"{bold(listing.title)} is removed from your library.")])
