"""The entries of Do…, and what the Host's More… gains."""

from bot.encounter.shortcuts import Shortcut
from bot.games.reclaimers.forms import BlastForm, CautiousForm, GraphAreaForm
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersView
from bot.games.reclaimers.taps import Attack, NamedAction, TakeCover, UseWeapon
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.graph.menus import nearest_foes
from bot.play.controls.moves import offers

_MOST_FOES = 6
_MOST_WEAPONS, _FOES_A_WEAPON = 2, 2
_AREAS = "Fire, smoke or slow ground"


def actions(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """Attacks on the nearest foes, by each weapon; then the actions that need no target."""
    foes = nearest_foes(view, cast)
    near = {foe.id for each in cast for foe in view.derived(RangeFinder).in_melee_with(each)}
    entries = [*offers(view, cast, Attack(), foes[:_MOST_FOES])]
    weapons = [at for at, skill in enumerate(cast[0].skills) if skill.range is not None]
    for skill in weapons[::-1][:_MOST_WEAPONS]:
        entries += offers(view, cast, UseWeapon(skill=skill), foes[:_FOES_A_WEAPON])
    entries += offers(view, cast, NamedAction(what="Shove"), (f for f in foes[:2] if f.id in near))
    for unaimed in (TakeCover(), NamedAction(what="Help"), NamedAction(what="Hide")):
        entries += offers(view, cast, unaimed)
    if near:
        note = "Leave melee and provoke no attack"
        entries.append(Shortcut(f"{CAUTIOUS_STEP}…", CautiousForm().of(cast), note=note))
    return [
        *entries,
        Shortcut("An area attack…", BlastForm().of(cast), note="Such as a grenade"),
        Shortcut("Add an area…", GraphAreaForm().of(cast), note=_AREAS),
    ]


def host_entries(_view: ReclaimersView) -> list[Shortcut]:
    """Areas, open and hidden."""
    hidden = GraphAreaForm(hidden=True, on_panel=True)
    return [
        Shortcut("Add an area", GraphAreaForm(on_panel=True), note=_AREAS),
        Shortcut("Add a hidden area", hidden, note="You are told who enters it"),
    ]
