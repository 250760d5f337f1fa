"""An encounter as one person may see it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVarTuple, cast

from typing_extensions import TypeVar

from bot.encounter.secrecy import Line, gives_away, is_hidden
from bot.encounter.state import C, Character, Encounter, P, Thing, is_out
from bot.language.names import Names
from bot.rules.common import Rules

E = TypeVar("E", bound=Encounter, default=Encounter[C, P], covariant=True)
D = TypeVar("D")
Args = TypeVarTuple("Args")
T = TypeVar("T", bound=Thing)
R = TypeVar("R", bound=Rules, default=Rules, covariant=True)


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


class _Directory(Names[list[T]]):
    """Names that note each hidden character who is looked up."""

    hidden_named: set[int]

    def _noted(self, things: list[T]) -> list[T]:
        if all(map(is_hidden, things)):
            self.hidden_named.update(thing.id for thing in things)
        return things

    def whole(self, typed: str) -> list[T] | None:
        found = super().whole(typed)
        return found and self._noted(found)

    def find(self, typed: str, kind: str = "anyone or anything") -> list[T]:
        return self._noted(super().find(typed, kind))


def directory(
    characters: Iterable[C], places: Iterable[P], hidden_named: set[int]
) -> Names[list[C | P]]:
    """Names to look things up by. A pack's name stands for all of its members."""
    entries: list[tuple[str, list[C | P]]] = []
    packs: dict[str, list[C | P]] = {}
    members = {}
    for character in characters:
        if character.pack:
            if character.pack not in packs:
                entries.append((character.pack, packs.setdefault(character.pack, [])))
            packs[character.pack].append(character)
            members[character.name] = character.pack
        entries.append((character.name, [character]))
    entries += [(place.name, [place]) for place in places]
    names = _Directory(entries, members)
    names.hidden_named = hidden_named
    return names


def unlikeliness(rules: Rules, thing: Thing) -> tuple[bool, bool]:
    """Sorts a pack for whom its name means: the visible first, and then the standing."""
    return is_hidden(thing), isinstance(thing, Character) and is_out(rules, thing)


def _public(view: "EncounterView") -> Encounter:
    return view.state.public()


class EncounterView(Generic[C, P, E, R]):
    """The rules, the whole state, and who is asking."""

    def __init__(self, rules: R, state: E, context: Context) -> None:
        self.rules, self.state, self.context = rules, state, context
        self.hidden_named: set[int] = set()  # whom the asker's text has named
        self._derived_from, self._derived = state, dict[object, Any]()

    def derived(self, work: Callable[[Self, *Args], D], *args: *Args) -> D:
        """What a function makes of this view and any `args`, worked out once for each state."""
        if self._derived_from is not self.state:
            self._derived_from, self._derived = self.state, {}
        if (key := (work, args)) not in self._derived:
            self._derived[key] = work(self, *args)
        return cast("D", self._derived[key])

    @property
    def visible(self) -> E:
        """As much of the state as the person asking may see."""
        return self.state if self.context.host else cast("E", self.derived(_public))

    @property
    def names(self) -> Names[list[C | P]]:
        """The characters and places that the person asking may name."""
        return self.derived(EncounterView._directory)

    def _directory(self) -> Names[list[C | P]]:
        visible = cast("Encounter[C, P]", self.visible)
        places = [*visible.places.values(), *self._area_places()]
        return directory(visible.characters.values(), places, self.hidden_named)

    def _area_places(self) -> list[P]:
        return cast("Encounter[C, P]", self.state).area_places()

    def thing(self, key: int) -> C | P | None:
        """The character, the place or the centre of an area with this id, if it can be seen."""
        found = cast("Encounter[C, P]", self.visible).thing(key)
        return found or next((place for place in self._area_places() if place.id == key), None)

    def for_everyone(self) -> "EncounterView[C, P, E, R]":
        """The same encounter as the whole channel sees it."""
        return self.derived(EncounterView._for_everyone)

    def _for_everyone(self) -> "EncounterView[C, P, E, R]":
        return EncounterView(self.rules, self.state, replace(self.context, seat=None, host=False))

    def of(self, state: Encounter) -> "EncounterView[C, P, E, R]":
        """Another state of the same encounter, as the same person sees it."""
        return EncounterView(self.rules, cast("E", state), self.context)

    def likeliest(self, things: Iterable[T]) -> T:
        """The one whom a pack's name means, where distance doesn't matter."""
        return min(things, key=lambda thing: unlikeliness(self.rules, thing))

    def current(self, characters: Iterable[Character]) -> list[C]:
        """These characters as they now are."""
        state = cast("Encounter[C, P]", self.state)
        return [state.characters[character.id] for character in characters]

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

    def passes_unseen(self, character: Character) -> bool:
        """Whether a character is hidden, and its turns are set not to hold play up."""
        return character.hidden and self.state.settings.secret_turns == "pass"

    @property
    def newest_news(self) -> int:
        """The key of the last news, or 0."""
        return max(self.state.news, default=0)

    def line(self, text: str, *, secret: bool = False) -> Line:
        """A sentence, which is secret by itself if it names a hidden character."""
        return Line(text, secret or gives_away(self.state, text))
