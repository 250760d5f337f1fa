"""Area attacks: whom one catches."""

from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.shortcuts import Shortcut
from bot.encounter.wording import name, roll
from bot.games.reclaimers.aiming.modifiers import Aim
from bot.games.reclaimers.forms import LingerForm
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersDraft
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import code, echo, fold, listed
from bot.parts.graph.areas import around, tell_unsure
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphCharacter, GraphEncounter, spot_of
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band, Reclaimers

LINGERS = "It lingers…"


def read_size(ranges: Ranges[GraphCharacter, GraphEncounter, Reclaimers], text: str) -> Band:
    """A band, metres, or the ruleset's word for one, such as Explosion."""
    words = {fold(word): band for word, band in ranges.rules.areas.items()}
    if (typed := fold(unlabelled(text))) in words:
        return words[typed]
    if len(begun := [band for word, band in words.items() if word.startswith(f"{typed} ")]) == 1:
        return begun[0]
    try:
        return bands.band_of(ranges.rules, ranges.language.read_length(text))
    except Refusal:
        names = [*(bands.name_of(ranges.rules, band) for band in BANDS[:-1]), *ranges.rules.areas]
        raise Refusal(f"{echo(text)} isn't a size. Give {listed(names, 'or')}.") from None


def catch(draft: ReclaimersDraft, aimed: Aim, size: Band) -> list[ReclaimersCharacter]:
    """Say who is within a band of the target, friends too, and who only may be."""
    ranges, centre = draft.derived(Ranges), aimed.target
    if centre is None:
        raise Refusal(
            f"An {code('area')} is around the {code('target')}. Name a character or a place."
        )
    secret = aimed.actor.hidden or is_hidden(centre)
    caught, unsure = around(ranges, spot_of(centre), size, secret=secret)
    within = f"{bands.name_of(draft.rules, size)} of {name(centre)}"
    if all(character.hidden for character in caught) and not (secret and caught):
        draft.tell(f"Within {within}, it catches nobody.", secret=secret)
    for part in by_secrecy(caught):
        whom = f"the hidden {roll(part)}" if part[0].hidden else roll(part)
        draft.tell(f"Within {within}, it catches {whom}.", secret=secret, news=True)
    tell_unsure(draft, unsure, secret=secret)
    tap = LingerForm(actor=aimed.actor.id, centre=centre.id, size=size)
    (draft.secret_shortcuts if secret else draft.shortcuts).append(Shortcut(LINGERS, tap))
    return draft.current(caught)
