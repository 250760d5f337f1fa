"""The move language: text into legs whose names are not yet looked up."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.language.amounts import INCH, METRIC, NUMBER, OFF, metres
from bot.language.labels import unlabelled
from bot.language.names import Names, T, UnknownName
from bot.language.phrases import Vocabulary, either
from bot.language.refusal import Refusal
from bot.language.routes import (
    AWAY,
    CLOSING,
    STAND_IN,
    TO,
    TOWARD,
    as_typed,
    waypoints,
    whole_names,
    without_filler,
)
from bot.language.stray_words import explained
from bot.language.text import bounded, code, echo, fold, listed
from bot.parts.graph.state import Heading
from bot.rules import limits
from bot.rules.band_ruleset import BANDS, Band, GraphRules
from bot.rules.bands import length_of, name_of

_NOT_A_NAME = (
    rf"[0-9.]+e[+-]?[0-9]+\b|[0-9.,]+ ?(?:{METRIC})? ?(?:north|south|east|west|cm|miles?)$"
)
_AROUND_A_BAND = re.compile(r"^(?:≈|at most) | \((?:[0-9.,]+ to )?[0-9.,]+ m\)$")


class BandLeg(NamedTuple):
    """`short toward Tower`. With no name it leads nowhere named; metres are before scale."""

    how: Heading
    name: str | None
    metres: float | None = None


@lru_cache(maxsize=64)
def _grammar(names: tuple[str, ...]) -> tuple[dict[str, Band], re.Pattern[str], Vocabulary]:
    # The book's names still work beside a table's own, unless it gave one a new meaning.
    words: dict[str, Band] = {band.name.lower(): band for band in BANDS}
    words |= {fold(name): band for name, band in zip(names, BANDS, strict=True)}
    band = rf"(?:a )?({either(words)})(?: distance| range| way)?"
    length = rf"(?:about |roughly |[~≈] ?)?(?:{band}|({NUMBER}) ?({METRIC})?)"
    heading = rf"(?:({TOWARD})|({AWAY})|{TO}|next to|beside|within reach of) (?!from$)(.+)"
    leg = re.compile(rf"(?:{length}(?: away| back)?(?:,? |$))??(?:{heading})?")
    # A range needs a word before it, since `short of Gate` is no `within short of Gate`.
    return words, leg, Vocabulary(f"{length}(?: away| back)?", f"melee|(?<= ){length}")


class BandLanguage:
    """Reads routes and distances with one table's band names and scale."""

    def __init__(self, rules: GraphRules, scale: float) -> None:
        self._rules, self._scale = rules, scale
        names = tuple(row.name for row in rules.bands.rows)
        self._bands, self._pattern, self.vocabulary = _grammar(names)

    def parse(self, text: str, is_name: Callable[[str], bool]) -> tuple[BandLeg, ...]:
        """The legs of a route, in the plain forms alone."""
        parts = waypoints(text, lambda fact: is_name(fact) or self.is_fact(fact))
        return tuple(self.parse_part(part, is_name) for part in parts)

    def is_fact(self, text: str) -> bool:
        """Whether a suggestion's label may say this under these rules: a band, or a hindrance."""
        hindrances = (fold(f"too far while {name}") for name in self._rules.effect_names)
        return fold(_AROUND_A_BAND.sub("", text)) in self._bands or fold(text) in hindrances

    def parse_part(self, part: str, is_name: Callable[[str], bool]) -> BandLeg:
        """One leg. Somebody's whole name is that name, whatever words it holds."""
        if is_name(part):
            return BandLeg("to", part)
        for lead, name in whole_names(part, is_name):
            with suppress(Refusal):
                leg = self.read_leg(f"{lead} {STAND_IN}".strip())
                if fold(leg.name or "").removeprefix("the ") == STAND_IN:
                    return leg._replace(name=name)
        return self.read_leg(part)

    def read_leg(self, part: str) -> BandLeg:
        """One leg. Text that is no form of the language is taken for a name."""
        part = without_filler(part)
        typed = fold(part)
        match = self._pattern.fullmatch(typed) or self._pattern.fullmatch(typed.rstrip(CLOSING))
        if not match or not match[0] or (match[2] == match[0] and match[0].isalpha()):
            return self._name(part, typed)
        band, figure, unit, toward, away, name = match.groups()
        length = None
        if band:
            length = length_of(self._rules, self._bands[band])
        elif figure:
            length = round(metres(figure, unit) / self._scale, 6)
            if length <= 0:
                raise Refusal(f"{echo(part)} goes nowhere. Give {self._choices}.")
        target = (as_typed(part, name).rstrip(CLOSING) or name) if name else None
        return BandLeg("toward" if toward else "away from" if away else "to", target, length)

    def read_length(self, text: str) -> float:
        """A band or metres alone, as metres before scale."""
        leg = self.read_leg(unlabelled(bounded(text, "distance")))
        if leg.metres is None or leg.name is not None:
            raise Refusal(f"{echo(text)} isn't a distance. Give {self._choices}.")
        return leg.metres

    def band(self, text: str) -> Band | None:
        """The band with this name, if any."""
        return self._bands.get(fold(unlabelled(text)).rstrip("."))

    def misread(
        self, unknown: UnknownName, leg: BandLeg, names: Names[T], *, placing: bool = False
    ) -> UnknownName:
        """The refusal for a leg's unknown name: which words are at fault, and what would work."""
        typed, short = leg.name or "", self._rules.bands.short.name.lower()
        joint = "from" if placing else "toward"

        def band(word: str) -> str | None:
            return None if self.band(word) is None else fold(word)

        if better := explained(
            unknown, typed, names.meant_by, lambda name: (name, f"{short} {joint} {name}")
        ) or explained(unknown, typed, band, lambda word: (word, f"{word} {joint} NAME")):
            return better
        if placing or unknown.near or leg.how != "to":
            return unknown
        if len(typed) > limits.NAME:
            hint = f"Try a name alone, or {code(f'{short} toward NAME')}."
        else:
            hint = f"To make it a place, say how far: {code(f'{short} to {typed}')}."
        return UnknownName(f"{unknown} {hint}", [])

    @property
    def _choices(self) -> str:
        names = listed((name_of(self._rules, band) for band in BANDS), "or")
        return f"{names}, or metres such as {code('17 m')}"

    def _name(self, part: str, typed: str) -> BandLeg:
        if re.match(rf"{NUMBER}{INCH}|[(\[] ?-?[0-9]|- ?[0-9]|{_NOT_A_NAME}", typed):
            raise Refusal(f"I can't read {echo(part)} in this game. Give a name, {self._choices}.")
        if re.fullmatch(rf"(?:.+ )?(?:{TOWARD}|away from)", typed):
            raise Refusal(f"{echo(part)} needs a name after it.")
        return BandLeg("to", part)


def reads_as_move(rules: GraphRules, text: str) -> bool:
    """Whether a name could be mistaken for a route."""
    try:
        leg = BandLanguage(rules, 1.0).read_leg(text)
    except Refusal:
        return True
    return leg != BandLeg("to", leg.name)


def band_name_fault(rules: GraphRules) -> str | None:
    """Each band's name, typed as a move, must mean its own band."""
    language = BandLanguage(rules, 1.0)
    for band, row in zip(BANDS, rules.bands.rows, strict=True):
        with suppress(Refusal):
            route = language.parse(row.name, lambda _: False)
            usable = any(map(str.isalpha, row.name)) and fold(row.name) not in OFF
            if usable and route == (BandLeg("to", None, length_of(rules, band)),):
                continue
        return (
            f"{code(f'bands.{band.name.lower()}.name')}: expected a word that means nothing else "
            f"in a move, not {echo(row.name)}."
        )
    return None
