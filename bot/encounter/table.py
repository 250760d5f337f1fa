"""The working copy of an encounter while one command is decided, and who is looking at it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.encounter.state import Character, Encounter, Place, Thing, Turn
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import bounded, characters_in, code, listed, named, quoted
from bot.rules import limits
from bot.rules.ruleset import Majesty, Reclaimers, Side

R = TypeVar("R", bound=Majesty | Reclaimers)
_NEWS_KEPT = 12
_DEEDS_KEPT = 8


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence about what happened. A secret one is for Hosts alone."""

    text: str
    secret: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """Who is asking, and everything else that a pure decision can't find out for itself."""

    seat: int | None = None
    host: bool = False
    seated: frozenset[int] = frozenset()  # the seats that have a person
    hosts: frozenset[int] = frozenset()
    other_seat: int | None = None  # the person that the command names
    now: float = 0.0
    seed: int = 0


def public(state: Encounter) -> Encounter:
    """The encounter as if its hidden characters were not in it."""
    shown = {key: c for key, c in state.characters.items() if not c.hidden}
    links = {key: link for key, link in state.links.items() if not link.secret}
    if len(shown) == len(state.characters) and len(links) == len(state.links):
        return state
    turn = state.turn
    if turn and turn.up and not shown.keys() & turn.up and _taken_unseen(state.game, turn):
        turn = replace(turn, up=())
    return replace(state, characters=shown, links=links, turn=turn)


def _taken_unseen(game: str, turn: Turn) -> bool:
    """A hidden foe who takes its side's turn leaves the table thinking that nobody has yet."""
    return game == "reclaimers" and turn.side == "foes" and not turn.given


def is_hidden(thing: Thing | None) -> bool:
    """Whether naming this in public would give something away."""
    return isinstance(thing, Character) and thing.hidden


def gives_away(state: Encounter, sentence: str) -> bool:
    """Whether a sentence names a character who is hidden now."""
    return any(map(is_hidden, state.still_here(characters_in(sentence))))


def name(thing: Thing, *, stress: bool = False) -> str:
    """A name, ready to go into a sentence."""
    return (
        named(thing.id, thing.name, stress=stress) if isinstance(thing, Character) else thing.name
    )


def group(characters: Sequence[Character], *, stress: bool = True) -> str:
    """`Kandor`, `Kandor and Vex`, or `Imp ×6` for several of one pack."""
    first = characters[0]
    if len(characters) > 2 and first.pack and all(c.pack == first.pack for c in characters):
        return named(first.id, f"{first.pack} ×{len(characters)}", stress=stress)
    return listed((name(c, stress=stress) for c in characters), most=6)


def verb(characters: Sequence[Character], one: str, several: str | None = None) -> str:
    """`moves` for one, `move` for several."""
    return one if len(characters) == 1 else several or one.removesuffix("s")


def by_secrecy(characters: Iterable[Character]) -> list[list[Character]]:
    """The visible, then the hidden, so that no sentence mixes the two."""
    everyone = list(characters)
    parts = [[c for c in everyone if c.hidden is hidden] for hidden in (False, True)]
    return [part for part in parts if part]


def opposite(side: Side) -> Side:
    """The other side."""
    return "foes" if side == "party" else "party"


def directory(characters: Iterable[Character], places: Iterable[Place] = ()) -> Names[list[Thing]]:
    """Names to look things up by. A pack's name stands for all of its members."""
    entries: list[tuple[str, list[Thing]]] = []
    packs: dict[str, list[Thing]] = {}
    members = {}
    for character in characters:
        if character.pack:
            if character.pack not in packs:
                entries.append((character.pack, packs.setdefault(character.pack, [])))
            packs[character.pack].append(character)
            members[character.name] = character.pack
        entries.append((character.name, [character]))
    entries += [(place.name, [place]) for place in places]
    return Names(entries, members)


class Table(Generic[R]):
    """A command's handler changes `state` and says what happened; a refusal throws it all away."""

    def __init__(self, rules: R, state: Encounter, context: Context) -> None:
        self.rules, self.context = rules, context
        self.before = self.state = state
        self.lines: list[Line] = []
        self.closing: list[Line] = []  # the summary's account of the turn that ended
        self.expiries: list[Line] = []  # the part of it that the log needs too
        self.opening: list[Line] = []  # what happened on the way to the next turn
        self.ended_turn = self.opened_turn = self.opened_cycle = self.brings_map = False
        self.last_cycle = 0  # how many of the opening lines belong to the Cycle before
        self.movers: tuple[int, ...] = ()  # whose buttons the reply carries
        self._view: tuple[Encounter, Encounter] | None = None
        self._names: tuple[Encounter, Names[list[Thing]]] | None = None

    @property
    def view(self) -> Encounter:
        """The encounter as the person asking may see it."""
        if self.context.host:
            return self.state
        if self._view is None or self._view[0] is not self.state:
            self._view = (self.state, public(self.state))
        return self._view[1]

    @property
    def names(self) -> Names[list[Thing]]:
        """The characters and places that the person asking may name."""
        if self._names is None or self._names[0] is not self.state:
            view = self.view
            self._names = (self.state, directory(view.characters.values(), view.places.values()))
        return self._names[1]

    def put(self, *characters: Character) -> None:
        """Replace characters, or add new ones."""
        cast = self.state.characters | {character.id: character for character in characters}
        self.state = replace(self.state, characters=cast)

    def put_place(self, place: Place) -> None:
        """Replace a place, or add a new one."""
        places = dict(sorted((self.state.places | {place.id: place}).items()))
        if len(places) > limits.PLACES:
            raise Refusal(
                f"The limit is {limits.PLACES} places. {code('/host remove')} makes room."
            )
        self.state = replace(self.state, places=places)

    def current(self, characters: Iterable[Character]) -> list[Character]:
        """These characters as they now are."""
        return [self.state.characters[character.id] for character in characters]

    def new_id(self) -> int:
        """An id that nothing in this encounter has had."""
        self.state = replace(self.state, next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def player_of(self, character: Character) -> int | None:
        """The seat of whoever plays a character, or None when the Host runs it."""
        played = not character.hidden and character.owner in self.context.seated
        return character.owner if played else None

    def is_mine(self, character: Character) -> bool:
        """Whether the person asking runs this character in the ordinary way."""
        player = self.player_of(character)
        return self.context.host if player is None else player == self.context.seat

    def is_away(self, character: Character) -> bool:
        """Whether the person who runs this character has asked for their turns to pass."""
        if not self.state.away:
            return False
        player = self.player_of(character)
        seats = self.context.hosts if player is None else {player}
        untils = [self.state.away.get(seat) for seat in seats]
        return bool(untils) and all(u is not None and not 0 < u <= self.context.now for u in untils)

    def line(self, text: str, *, secret: bool = False) -> Line:
        """A sentence, which is secret by itself if it names a hidden character."""
        now, before = self.state.characters, self.before.characters
        names_hidden = any(
            is_hidden(now.get(key) or before.get(key)) for key in characters_in(text)
        )
        return Line(text, secret or names_hidden)

    def tell(self, text: str, *, secret: bool = False, news: bool = False) -> None:
        """Say what happened. News is repeated to each player when their turn comes."""
        self.lines.append(self.line(text, secret=secret))
        if news:
            self.spread(self.lines[-1])

    def tell_of(
        self,
        characters: Iterable[Character],
        sentence: Callable[[list[Character]], str],
        *,
        news: bool = False,
    ) -> None:
        """Say one thing of several characters, keeping the hidden ones apart."""
        for part in by_secrecy(characters):
            self.tell(sentence(part), secret=part[0].hidden, news=news)

    def spread(self, line: Line) -> None:
        """Keep a public line as news for those whose turn is yet to come."""
        if self.state.pressured and not line.secret:
            news = list(self.state.news.items())[1 - _NEWS_KEPT :]
            self.state = replace(self.state, news=dict([*news, (self.newest_news + 1, line.text)]))

    @property
    def newest_news(self) -> int:
        """The key of the last news, or 0."""
        return max(self.state.news, default=0)

    def words(self, text: str | None, what: str = "note") -> str:
        """The asker's own words, checked and marked as theirs; empty if there are none."""
        cleaned = bounded(text or "", what)
        return quoted(self.context.seat or 0, cleaned) if cleaned else ""

    def narrate(self, characters: Sequence[Character], say: str | None) -> None:
        """Add a line of narration."""
        if words := self.words(say, "narration"):
            self.tell(f"{group(by_secrecy(characters)[0], stress=False)}: “{words}”")


def with_deed(character: Character, deed: str) -> tuple[str, ...]:
    """The character's deeds this turn, with one more; a long list keeps its newest."""
    deeds = (*character.deeds, deed)
    return deeds if len(deeds) <= _DEEDS_KEPT else ("…", *deeds[1 - _DEEDS_KEPT :])
