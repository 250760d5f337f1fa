"""The entries of Do…."""

from bot.encounter.shortcuts import Shortcut
from bot.games.majesty import forms, taps
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.parts.field.menus import MOVES_PRICED, nearest_foes, with_ways
from bot.play.controls.moves import offers
from bot.play.names import referents
from bot.rules import inches


def actions(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """Each Strike on the nearest foes, other actions, Stances, ways to end, Songs and areas."""
    rules, first = view.rules, cast[0]
    foes = nearest_foes(view, cast)[: max(1, MOVES_PRICED // 3 // len(cast))]
    listed = list(enumerate(rules.actions.values()))
    strikes = [taps.strike(view, cast, foe, n) for foe in foes for n, a in listed if a.strike]
    if first.side == "foes" and (victims := referents.standing(view, "bystanders")):
        nearest = min(victims, key=lambda each: inches.distance(first.at, each.at))
        strikes.append(taps.strike(view, cast, nearest))
    entries = with_ways(view, first, filter(None, strikes))
    for number, action in listed:
        entries += () if action.strike else offers(view, cast, taps.ListedAction(action=number))
    for number in range(len(taps.stances(rules))):
        entries += offers(view, cast, taps.Stance(stance=number))
    if len(cast) == 1 == len(view.visible.up):
        entries += taps.endings(view, cast)
    if len(cast) == 1:
        entries += [*offers(view, cast, taps.Hush()), *forms.song_entries(view, first)]
    return entries + forms.area_entries(cast)
