"""The working copy of an encounter while one command is decided."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.encounter.events import Event
from bot.encounter.outcome import Outcome, TurnReport
from bot.encounter.prompts import Option
from bot.encounter.secrecy import Line, by_secrecy
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import C, Character, Deed, P, Place, ids
from bot.encounter.view import Context, E, EncounterView, R
from bot.encounter.wording import group
from bot.language.refusal import Refusal
from bot.language.text import bounded, characters_in, code, quoted
from bot.rules import limits

_NEWS_KEPT = 12
_DEEDS_KEPT = 8


class Draft(EncounterView[C, P, E, R]):
    """A command's handler changes `state` and says what happened; a refusal throws it all away."""

    def __init__(self, rules: R, state: E, context: Context) -> None:
        super().__init__(rules, state, context)
        self.before = state
        self.lines: list[Line] = []
        self.events: list[Event] = []
        self.report = TurnReport()
        self.options: list[Option] = []  # what the asker may want next
        self.shortcuts: list[Shortcut] = []
        self.secret_shortcuts: list[Shortcut] = []
        self.afterwards: list[Callable[[], None]] = []  # said once the command has had its say
        self.keeps_options_private = False
        self.movers: tuple[int, ...] = ()  # whose buttons the reply carries

    def outcome(self) -> Outcome:
        """What the decision came to."""
        return Outcome(
            view=EncounterView(self.rules, self.state, self.context),
            before=self.before,
            lines=tuple(self.lines),
            events=tuple(self.events),
            report=self.report,
            options=tuple(self.options),
            shortcuts=tuple(self.shortcuts),
            secret_shortcuts=tuple(self.secret_shortcuts) if self.context.host else (),
            movers=self.movers,
            names_hidden=self.keeps_options_private or any(map(self._is_secret, self.hidden_named)),
        )

    def put(self, *characters: Character) -> None:
        """Replace characters, or add new ones."""
        cast = self.state.characters | {character.id: character for character in characters}
        if len(cast) > len(self.state.characters):  # one who comes back has an older id
            cast = dict(sorted(cast.items()))
        self.state = replace(self.state, characters=cast)

    def put_place(self, place: Place) -> None:
        """Replace a place, or add a new one."""
        places = dict(sorted((self.state.places | {place.id: place}).items()))
        if len(places) > limits.PLACES:
            raise Refusal(
                f"The limit is {limits.PLACES} places. {code('/host remove')} makes room."
            )
        self.state = replace(self.state, places=places)

    def new_id(self) -> int:
        """An id that nothing in this encounter has had."""
        self.state = replace(self.state, next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def _is_secret(self, key: int) -> bool:
        if area := self.state.areas.get(key):
            return self.state.is_secret(area)
        return self.state.hides(key)

    def line(self, text: str, *, secret: bool = False) -> Line:
        """A sentence, which is secret by itself if it names something hidden."""
        return Line(text, secret or any(map(self._is_secret, characters_in(text))))

    def tell(self, text: str, *, secret: bool = False, news: bool = False) -> None:
        """Say what happened. News is repeated to each player when their turn comes."""
        self.lines.append(self.line(text, secret=secret))
        if news:
            self.spread(self.lines[-1], self.context.seat)

    def explain(self, text: str, *, secret: bool = False) -> None:
        """Give the working behind a figure. The log and a typed reply have it, and no card does."""
        self.tell(text, secret=secret)
        self.report.workings.append(self.lines[-1])

    def abridge(self, cast: Sequence[Character], text: str) -> None:
        """Reword the last line without these characters' budget, for a card that gives theirs."""
        if set(ids(cast)) == {each.id for each in self.state.up if not each.hidden}:
            self.report.abridged[self.lines[-1].text] = text

    def ask(self, text: str, buttons: Iterable[Shortcut], *, secret: bool = False) -> None:
        """Say something that comes with buttons, which are as secret as it is."""
        self.tell(text, secret=secret)
        (self.secret_shortcuts if self.lines[-1].secret else self.shortcuts).extend(buttons)

    def tell_of(
        self,
        characters: Iterable[C],
        sentence: Callable[[list[C]], str],
        *,
        news: bool = False,
    ) -> None:
        """Say one thing of several characters, keeping the hidden ones apart."""
        for part in by_secrecy(characters):
            self.tell(sentence(part), secret=part[0].hidden, news=news)

    def tell_ending(self, characters: Iterable[C], sentence: Callable[[list[C]], str]) -> None:
        """Log that a turn is ended. The card says so by giving its account."""
        said = len(self.lines)
        self.tell_of(characters, sentence)
        self.report.implied += self.lines[said:]

    def tell_expiry(self, text: str, *, secret: bool = False) -> None:
        """Say that something has run out, as a turn closes."""
        line = self.line(text, secret=secret)
        self.report.closing.append(line)
        self.report.expiries.append(line)
        self.spread(line)

    def spread(self, line: Line, seat: int | None = None) -> None:
        """Keep a public line as news for those whose turn is yet to come, but not for `seat`."""
        if not self.state.pressured or line.secret:
            return
        newest = self.newest_news + 1
        news = dict([*list(self.state.news.items())[1 - _NEWS_KEPT :], (newest, line.text)])
        makers = {key: maker for key, maker in self.state.news_by.items() if key in news}
        if seat is not None and not self.context.host:  # a Host's news is about the others
            makers[newest] = seat
        self.state = replace(self.state, news=news, news_by=makers)

    def words(self, text: str | None, what: str = "note") -> str:
        """The asker's own words, checked and marked as theirs; empty if there are none."""
        cleaned = bounded(text or "", what)
        return quoted(self.context.seat or 0, cleaned) if cleaned else ""

    def narrate(self, characters: Sequence[Character], say: str | None) -> None:
        """Add a line of narration."""
        if words := self.words(say, "narration"):
            self.tell(f"{group(by_secrecy(characters)[0], stress=False)}: “{words}”", news=True)


def with_deed(character: Character, *more: Deed) -> tuple[Deed, ...]:
    """The character's deeds this turn, with more; a long list keeps its newest."""
    deeds = (*character.deeds, *more)
    return deeds if len(deeds) <= _DEEDS_KEPT else (Deed("…"), *deeds[1 - _DEEDS_KEPT :])
