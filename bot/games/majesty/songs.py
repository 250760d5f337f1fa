"""/sing."""

from dataclasses import replace

from bot.encounter.commands import AddEffect, Sing
from bot.encounter.draft import with_deed
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Deed, ids, is_out
from bot.encounter.wording import name, roll, verb
from bot.games.majesty import hearing
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyView, Song
from bot.language.amounts import in_range, show_inches
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bold, code, fold
from bot.parts.budgets.points import payments, prices
from bot.parts.budgets.points.effects import rule_of
from bot.parts.budgets.points.prices import PricedAction
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.field.areas import terrain
from bot.play.effects import requested_effect, tell_near_miss
from bot.play.names import selection
from bot.play.names.name_rules import label
from bot.play.turns import able
from bot.rules import inches, limits, regions
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

STOP = "stop"
_STOPS = frozenset({STOP, "stop singing", "end", "none", "off"})


def listed_songs(rules: Majesty) -> list[str]:
    """The effects that are Songs, less their halves for opponents."""
    halves = set(rules.opposing.values())
    return [
        n for n, rule in rules.effects.items() if rule.kind == "first steps" and n not in halves
    ]


def describe_song(song: Song) -> str:
    """`Winds of Heaven 3`."""
    return f"{song.name} {song.amount}" if song.amount else song.name


def sing(draft: MajestyDraft, command: Sing) -> None:
    """Start a Song, in place of any other, or stop it."""
    stopping = fold(unlabelled(command.song)) in _STOPS
    singing = [c for c in draft.visible.characters.values() if c.song and draft.is_mine(c)]
    only = singing if stopping and command.character is None and len(singing) == 1 else None
    cast = only or selection.own(draft, command)
    if len(cast) > 1:
        raise Refusal(
            f"A Song has one singer. Name one, as in {code(f'character:{cast[0].name}')}."
        )
    singer = cast[0]
    if stopping:
        if singer.song is None:
            raise Refusal(f"{name(singer)} isn't singing, so nothing changed.")
        _stop(draft, singer, singer.song)
        return
    if not draft.context.host or is_out(draft.rules, singer):
        able(draft, cast)
    song, state = _song(draft, command), draft.state
    paid = _pay(draft, singer)
    (singer,) = draft.current(cast)
    deeds = (
        with_deed(singer, Deed("began", describe_song(song)))
        if state.is_up(singer)
        else singer.deeds
    )
    draft.put(singer := replace(singer, song=song, deeds=deeds))
    when = ", from the end of this Turn" if state.pressured else ""
    sings = f"{name(singer, stress=True)} sings {bold(describe_song(song))}{paid}"
    left = f" ({singer.budget.ap} AP left)" if paid else ""
    draft.tell(f"{sings}{left}{when}.", news=not state.is_up(singer))
    draft.abridge([singer], f"{sings}{when}.")
    _tell_listeners(draft, singer)
    if song.name not in (songs := listed_songs(draft.rules)):
        draft.tell("It is only a label, and changes no price.", secret=singer.hidden)
        tell_near_miss(draft, cast, song.name, songs)
    draft.movers = ids(cast) if state.is_up(singer) else ()


def _song(view: MajestyView, command: Sing) -> Song:
    rules, title = view.rules, requested_effect(view, AddEffect(name=command.song, as_typed=True))
    if whole := next((song for song, half in rules.opposing.items() if half == title), None):
        raise Refusal(f"{title} is what {whole} does to opponents. Sing {code(whole)}.")
    if title in rules.effects and title not in listed_songs(rules):
        title = label(unlabelled(command.song), "Song's name")  # `Bound` isn't Immobile here
    if command.amount is not None:
        in_range(command.amount, "A Song's potency", 1, limits.SPEED)
    elif rule_of(rules, title).kind == "first steps":
        raise Refusal(
            f"{title} needs its potency: the steps that it covers, as in {code('amount:3')}."
        )
    begun_in = view.state.turn_number if view.state.pressured else None
    return Song(name=title, amount=command.amount or 0, begun_in=begun_in)


def _pay(draft: MajestyDraft, singer: MajestyCharacter) -> str:
    """What singing costs under house rules, in words."""
    ap, profile = draft.rules.songs.ap, profile_of(draft, singer)
    if not ap or profile.ap is None:
        return ""
    able(draft, [singer])
    if ap > profile.ap:
        raise Refusal(f"Singing costs {ap} AP, and {name(singer)} has {profile.ap} AP left.")
    payments.commit(draft, prices.on_the_spot(profile, PricedAction("Sing", ap)))
    return f" for {ap} AP"


def _tell_listeners(draft: MajestyDraft, singer: MajestyCharacter) -> None:
    rules, barriers = draft.rules, terrain.Barriers(draft.state)
    found: dict[str, list[MajestyCharacter]] = {key: [] for key in ("Helps", "Slows", "Heard by")}
    missed: dict[str, list[MajestyCharacter]] = {}
    unseen = []
    for each in (c for c in draft.state.characters.values() if not is_out(rules, c)):
        hears = hearing.carries_song(rules, barriers, singer.at, each.at)
        if each.hidden and not singer.hidden:
            unseen += [each] if hears else []
        elif not hears:
            missed.setdefault(_cut_off_by(rules, barriers, singer.at, each.at), []).append(each)
        elif not singer.hidden and hearing.song_effect(rules, singer, each):
            found["Helps" if each.side == singer.side else "Slows"].append(each)
        elif each.id != singer.id:
            found["Heard by"].append(each)
    said = [f"{key} {roll(cast)}." for key, cast in found.items() if cast]
    if parts := [roll(missed[why]) + (why and f" ({why})") for why in sorted(missed)]:
        said.append(f"Out of Range: {'; '.join(parts)}.")
    if said:
        draft.tell(" ".join(said), secret=singer.hidden)
    if singer.hidden:
        draft.tell("While its singer is hidden, it changes no price.", secret=True)
    elif unseen:
        draft.tell(f"The hidden {roll(unseen)} {verb(unseen, 'hears')} {name(singer)}'s Song.")


def _cut_off_by(rules: Majesty, barriers: terrain.Barriers, singer: Point, listener: Point) -> str:
    """Why a Song is not heard, unless the distance alone is too great."""
    if not inches.within(inches.distance(singer, listener), rules.songs.range):
        return ""
    if barriers.across_dominion(singer, listener):
        return "across a Dominion"
    ground = rules.songs.ground_walls * regions.through_ground(singer, listener)
    walls = barriers.walls(singer, listener, most=2)
    causes = ["the ground"] if ground else []
    if walls:
        causes.append("several walls" if walls > 1 else "1 wall")
    reach = f", Range {show_inches(rules.songs.through_wall)}" if ground + walls == 1 else ""
    return f"through {' and '.join(causes)}{reach}"


def tell_revealed(draft: MajestyDraft) -> None:
    """Say what each singer who has just been revealed is singing."""
    if draft.state.characters is draft.before.characters:
        return
    for singer in draft.state.characters.values():
        if singer.song and not singer.hidden and is_hidden(draft.before.characters.get(singer.id)):
            draft.tell(f"{name(singer)} is singing {bold(describe_song(singer.song))}.", news=True)
            _tell_listeners(draft, singer)


def _stop(draft: MajestyDraft, singer: MajestyCharacter, song: Song) -> None:
    draft.put(replace(singer, song=None))
    draft.tell(f"{name(singer)} stops singing {song.name}.", news=True)


def silence_the_fallen(draft: MajestyDraft) -> None:
    """Whoever is out sings no more."""
    if draft.state.characters is not draft.before.characters:
        for singer in draft.state.characters.values():
            if singer.song and is_out(draft.rules, singer):
                _stop(draft, singer, singer.song)
