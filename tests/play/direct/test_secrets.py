"""Hidden characters leave no trace for players."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import SetLink
from bot.encounter.draft import Draft
from bot.encounter.history.steps import Step
from bot.encounter.secrecy import Line, by_secrecy, gives_away, is_hidden
from bot.encounter.view import Context, EncounterView
from bot.encounter.wording import group, name
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.graph.reading import obstacles
from bot.parts.graph.reading.route import read_route
from bot.play.cast import departures
from bot.present import log, replies
from bot.present.post import Button
from tests.fight import HOST, PLAYER, Fight


def ambush():
    """Reclaimers, calm. Vex is at the Gate, a Raider Close to it, and a hidden Lurker Far."""
    fight = Fight("reclaimers").place("Gate").add("Vex", "Gate", side="party")
    return fight.add("Raider", "close from Gate").add("Lurker", "far from Gate", hidden=True)


def draft_of(fight):
    return Draft(fight.rules, fight.state, fight.context)


def names(characters):
    return [character.name for character in characters]


def test_only_a_hidden_character_is_hidden():
    fight = ambush()
    things = [fight["Lurker"], fight["Vex"], fight["Gate"], None]
    assert list(map(is_hidden, things)) == [True, False, False, False]
    assert [gives_away(fight.state, name(thing)) for thing in things[:3]] == [True, False, False]
    assert list(map(names, by_secrecy(things[:2]))) == [["Vex"], ["Lurker"]]
    assert list(map(names, by_secrecy(things[:1]))) == [["Lurker"]]


@pytest.mark.parametrize("kind", [EncounterView, Draft])
def test_a_sentence_that_names_the_hidden_is_secret_by_itself(kind):
    fight = ambush()
    view, both = kind(fight.rules, fight.state, HOST), group([fight["Vex"], fight["Lurker"]])
    assert view.line(both) == Line(both, secret=True)
    assert view.line(name(fight["Vex"])) == Line(name(fight["Vex"]), secret=False)
    assert view.line("A sum.", secret=True) == Line("A sum.", secret=True)


def test_the_removed_stay_secret_and_the_revealed_do_not():
    fight = ambush()
    draft, lurker = draft_of(fight), fight["Lurker"]
    draft.put(replace(lurker, hidden=False))
    assert not draft.line(name(lurker)).secret
    departures.drop(draft, [lurker])
    assert draft.line(name(lurker)).secret


def test_one_thing_said_of_several_keeps_the_hidden_apart_and_out_of_the_news():
    fight = ambush().begin()
    draft = draft_of(fight)
    draft.tell_of([fight["Lurker"], fight["Vex"]], lambda part: part[0].name, news=True)
    assert draft.lines == [Line("Vex"), Line("Lurker", secret=True)]
    assert list(draft.state.news.values()) == ["Vex"]


def test_news_is_the_last_twelve_lines_that_were_marked_as_news_under_pressure():
    calm, draft = draft_of(ambush()), draft_of(ambush().begin())
    calm.tell("Calm", news=True)
    assert calm.state.news == {}
    for number in range(1, 15):
        draft.tell(str(number), news=True)
    draft.tell("No news")
    draft.tell_of(draft.state.characters.values(), group)
    assert draft.state.news == {number: str(number) for number in range(3, 15)}


def test_a_player_sees_and_names_only_the_visible():
    fight = ambush().add("Imp", "Gate", count=3).do(c.Hide(character="Imp 2", hidden=True))
    views = [EncounterView(fight.rules, fight.state, asker) for asker in (PLAYER, Context())]
    for view in (*views, fight.view.for_everyone()):
        assert names(view.visible.characters.values()) == ["Vex", "Raider", "Imp 1", "Imp 3"]
        assert [link.metres for link in view.visible.links.values()] == [10]
        assert names(view.names.find("Imp")) == names(view.names.find("Im")) == ["Imp 1", "Imp 3"]
        assert names(view.names.find("Gate")) == ["Gate"]
        assert view.names.whole("Lurker") is None
        assert view.rules is fight.rules
    assert fight.view.visible is fight.state
    assert names(fight.view.names.find("Lurker")) == ["Lurker"]


def test_what_a_player_sees_follows_the_state():
    fight = ambush()
    draft = Draft(fight.rules, fight.state, PLAYER)
    assert draft.names.whole("Raider")
    draft.put(replace(fight["Raider"], hidden=True))
    assert names(draft.visible.characters.values()) == ["Vex"]
    assert draft.names.whole("Raider") is None


def test_the_host_runs_the_hidden_and_those_with_no_player():
    fight = ambush()
    owned = replace(fight["Vex"], owner=1)
    cast = [owned, replace(owned, hidden=True), replace(owned, owner=7), fight["Raider"]]
    ana, ben = (EncounterView(fight.rules, fight.state, replace(PLAYER, seat=n)) for n in (1, 2))
    assert list(map(ana.player_of, cast)) == [1, None, None, None]
    assert list(map(ana.is_mine, cast)) == [True, False, False, False]
    assert list(map(fight.view.is_mine, cast)) == [False, True, True, True]
    assert not any(map(ben.is_mine, cast))
    assert not any(map(ana.for_everyone().is_mine, cast))


@pytest.mark.parametrize(
    ("away", "hosts", "played", "unplayed"),
    [
        ({}, {0}, False, False),
        ({1: 0}, {0}, True, False),
        ({1: 101}, {0}, True, False),
        ({1: 100, 0: 1}, {0}, False, False),
        ({0: 0}, {0}, False, True),
        ({0: 0}, {0, 2}, False, False),
        ({0: 0}, set(), False, False),
    ],
)
def test_a_character_is_away_while_all_who_run_it_are(away, hosts, played, unplayed):
    fight = ambush()
    context = replace(HOST, now=100, hosts=frozenset(hosts))
    view = EncounterView(fight.rules, replace(fight.state, away=away), context)
    assert view.is_away(replace(fight["Vex"], owner=1)) is played
    assert view.is_away(fight["Raider"]) is unplayed


def test_a_hidden_foe_who_takes_the_turn_leaves_it_looking_open():
    def up(fight):
        return fight.state.public().turn.up

    def foes_turn():
        return ambush().begin().act("Vex", "Wait")

    assert up(foes_turn().move("Lurker", "reach")) == ()
    seen, given = foes_turn().move("Raider", "reach"), foes_turn().do(c.Give(character="Lurker"))
    assert up(seen) == (seen["Raider"].id,)
    assert up(given) == (given["Lurker"].id,)  # the table was told that somebody is up


def test_the_hidden_leave_the_public_scene_though_they_walked_no_link():
    fight = Fight("reclaimers").place("Gate").add("Lurker", "Gate", hidden=True)
    assert fight.state.public().characters == {}


def test_a_way_that_only_the_hidden_knew_stays_secret_when_they_have_gone():
    fight = Fight("reclaimers").place("Gate").place("Moon").add("Lurker", "Gate", hidden=True)
    fight.move("Lurker", "close to Moon").do(c.Remove(name="Lurker"))
    assert (len(fight.state.links), fight.state.public().links) == (1, {})


def test_the_penalty_for_range_to_a_hidden_target_is_for_the_host_alone():
    fight = ambush().begin().move("Vex", "close toward Raider")
    fight.act("Vex", "Shoot", "Lurker", bonus=6)
    # −1 for moving Close, and the Lurker is now 50 m off: Far, so −3 more; −1 from melee.
    assert any("Lurker" in line and "−5" in line for line in fight.secret.splitlines())
    assert "needs 9 on the dice" in fight.secret
    for shown in (fight.public, fight.card, plain(" ".join(fight.state.news.values()))):
        assert "−1" in shown
        traces = ("lurker", "−5", "melee", "−3", "far", "dice", "roll", "success", "failure")
        assert [trace for trace in traces if trace in shown.lower()] == []


def test_the_table_reads_the_same_wherever_a_hidden_target_stands():
    near, far = ambush().do(c.Put(character="Lurker", at="Gate")), ambush()
    told = [fight.act("Vex", "Shoot", "Lurker", bonus=2).public for fight in (near, far)]
    assert told[0] == told[1]
    assert "no penalty" in told[0]


def test_all_that_the_hidden_do_is_secret():
    fight = ambush().add("Shade", "Gate", hidden=True)
    for target, total in (("Vex", "at +1"), ("Shade", "at −3")):
        fight.act("Lurker", "Shoot", target, bonus=6)
        assert (fight.public, total in fight.secret) == ("", True)
    assert fight.move("Lurker", "close").public == ""


def test_the_visible_never_use_a_way_that_only_the_hidden_know():
    fight = ambush().place("Keep", "far from Gate").do(c.Put(character="Lurker", at="Gate"))
    fight.place("Moon").move("Lurker", "close to Moon")
    finder = RangeFinder(fight.view)
    shade = replace(fight["Vex"], hidden=True)
    for _ in range(2):  # the second time, from the surveys that were kept
        assert finder.chain(fight["Vex"], fight["Moon"]) is None
        assert finder.apart(shade, fight["Moon"]) == 10
    assert finder.walk(shade, read_route(finder, shade, "Moon")).metres == 10
    trip = finder.walk(fight["Vex"], read_route(finder, fight["Vex"], "close"))
    assert finder.apart(fight["Vex"], fight["Lurker"], trip.end) == 20


@pytest.mark.parametrize(
    ("who", "to", "secret"),
    [
        ("Vex", "close", False),
        ("Vex", "close away from Lurker", False),
        ("Vex", "close to Shade", True),
        ("Lurker", "close", True),
    ],
)
def test_a_new_link_is_secret_if_it_leads_to_the_hidden(who, to, secret):
    fight = ambush().place("Moon").add("Shade", "Moon", hidden=True)
    finder = RangeFinder(fight.view)
    links = finder.walk(fight[who], read_route(finder, fight[who], to)).links
    assert [links[key].secret for key in links.keys() - fight.state.links.keys()] == [secret]


def test_only_a_host_knows_of_an_obstacle_on_a_secret_link():
    fight = ambush().place("Roof", "short from Gate", obstacle="Wall")
    fight.do(SetLink(origin="Gate", to="Lurker", distance="far", obstacle="Pit"))
    assert sorted(obstacles.names(fight.view)) == ["Pit", "Wall"]
    assert list(obstacles.names(fight.view.for_everyone())) == ["Wall"]


def test_the_hidden_make_no_place_for_all_to_see():
    with pytest.raises(Refusal, match="/host place"):
        ambush().move("Lurker", "close to Cellar")


@pytest.mark.parametrize("who", ["Imp", "Imp 1"])
@pytest.mark.parametrize("to", ["Kandor", "(0, 9)"])
def test_the_visible_do_not_steer_around_a_hidden_base(who, to):
    def ends(lurker_at):
        fight = Fight("majesty").add("Kandor", "(0, 0)", side="party").add("Imp", "(8, 0)", count=3)
        fight.add("Lurker", lurker_at, hidden=True).move(who, to)
        return [fight[f"Imp {n}"].at for n in (1, 2, 3)], fight.public

    undisturbed = ends("(90, 90)")
    for spot in undisturbed[0]:
        assert ends("({:f}, {:f}, {:f})".format(*spot)) == undisturbed


OPEN, SECRET, BUTTONS = Line("open"), Line("secret", secret=True), (Button("Undo", "undo"),)


@pytest.mark.parametrize(
    ("lines", "host", "posts"),
    [
        ([OPEN], True, [(("open",), False, BUTTONS)]),
        ([SECRET, OPEN], False, [(("open",), False, BUTTONS)]),
        ([SECRET, OPEN], True, [(("open",), False, ()), (("secret",), True, BUTTONS)]),
        ([SECRET], True, [(("secret",), True, BUTTONS)]),
        ([SECRET], False, [(("Done.",), True, ())]),
    ],
)
def test_secret_lines_go_only_to_a_host_and_privately(lines, host, posts):
    fight = ambush()
    fight.context = HOST if host else PLAYER
    draft = draft_of(fight)
    outcome = replace(
        fight.outcome, view=draft, before=fight.state, lines=tuple(lines), secret_shortcuts=()
    )
    sent = replies.to_step(replies.Change(1, outcome, replies.Source(), 1, offers=BUTTONS)).posts
    assert [(post.lines, post.private, post.buttons) for post in sent] == posts


def logged(fight, lines, aftermath=(), *, host=False, about=()):
    step = Step(version=1, at=0, lines=tuple(lines), aftermath=tuple(aftermath))
    entry = log.log_entry(fight.state, step, host=host, character={fight[n].id for n in about})
    return [plain(text).lstrip("• \N{EM SPACE}") for text in entry]


def test_the_log_shows_secret_lines_only_to_a_host():
    fight = ambush()
    assert logged(fight, [SECRET, OPEN], [SECRET, OPEN]) == ["open", "open"]
    assert logged(fight, [OPEN, SECRET], host=True) == ["open", "🔒 secret"]
    assert logged(fight, [], [OPEN]) == ["open"]


def test_the_log_hides_a_whole_step_of_somebody_who_has_been_hidden_since():
    fight = ambush()
    lurker, vex = (Line(name(fight[each])) for each in ("Lurker", "Vex"))
    assert logged(fight, [lurker, OPEN], [vex, lurker]) == ["Vex"]
    assert logged(fight, [lurker, OPEN], host=True) == ["🔒 Lurker", "🔒 open"]
    assert logged(fight, [vex, lurker, OPEN]) == ["Vex", "open"]
    assert logged(fight, [lurker, SECRET, OPEN]) == []


def test_the_log_of_one_character_does_not_show_that_a_secret_names_it():
    fight = ambush()
    lines = [OPEN, Line(name(fight["Vex"]), secret=True)]
    assert logged(fight, lines, about=["Vex"]) == []
    assert logged(fight, lines, about=["Vex"], host=True) == ["open", "🔒 Vex"]
    assert logged(fight, lines, about=["Raider"], host=True) == []


def test_a_long_step_counts_only_the_lines_that_its_reader_may_see():
    lines = [Line(str(number)) for number in range(1, 11)]
    assert logged(ambush(), [*lines[:8], SECRET]) == list("12345678")
    *first, more, last = logged(ambush(), [*lines, SECRET])
    assert (first, "3 more" in more, last) == (list("123456"), True, "10")


@pytest.mark.parametrize(("setting", "up"), [("wait", "Lurker"), ("pass", "Kandor")])
def test_with_pass_a_hidden_character_never_holds_play_up(setting, up):
    fight = Fight("majesty").add("Kandor", side="party").add("Lurker", hidden=True, swiftness=9)
    fight.do(c.Configure(secret_turns=setting)).begin()
    assert (names(fight.state.up), fight["Lurker"].budget.ap) == ([up], 7)


def test_an_entry_has_a_bullet_and_its_further_lines_an_indent():
    step = Step(version=1, at=0, lines=(Line("first"), Line("second")))
    entry = log.log_entry(ambush().state, step, host=False, character=set())
    assert entry == ["• first", "\N{EM SPACE}second"]
    assert list(map(log.unindented, entry)) == ["first", "second"]


@pytest.mark.parametrize(
    ("options", "secret"),
    [
        ({"at": "Gate"}, False),
        ({"at": "Gate", "hidden": True}, True),
        ({"on": "Raider"}, False),
        ({"on": "Lurker"}, True),
    ],
)
def test_an_area_is_secret_if_it_is_hidden_or_follows_the_hidden(options, secret):
    fight = ambush().do(c.AddArea(name="Smoke", size="close", **options))
    if "on" not in options:
        fight.do(c.Remove(name="Lurker"))
    (key,), table = fight.state.areas, fight.view.for_everyone()
    assert (key not in table.visible.areas, table.thing(key) is None) == (secret, secret)
    assert (table.names.whole("Smoke") is None) is secret


def test_an_id_finds_only_what_the_asker_can_see():
    fight = ambush().do(c.AddArea(name="Smoke", size="close", at="Gate"))
    keys = [fight["Vex"].id, fight["Lurker"].id, fight["Gate"].id, *fight.state.areas]
    assert names(map(fight.view.thing, keys)) == ["Vex", "Lurker", "Gate", "Smoke"]
    assert fight.view.for_everyone().thing(fight["Lurker"].id) is None


def test_a_name_is_noted_as_hidden_only_if_all_whom_it_means_are():
    fight = ambush().add("Imp", "Gate", count=2).do(c.Hide(character="Imp 2", hidden=True))
    for look_up in ("whole", "find"):
        view = fight.view
        for typed in ("Vex", "Imp", "Lurker"):
            assert getattr(view.names, look_up)(typed)
        assert view.hidden_named == {fight["Lurker"].id}


def test_a_player_who_names_the_hidden_is_told_only_of_the_visible():
    table = ambush().add("Imp", "Gate", count=2).view.for_everyone()
    for kind, what in (((), "anyone or anything"), (("a character",), "a character")):
        with pytest.raises(Refusal) as refusal:
            table.names.find("Lurker", *kind)
        said = plain(str(refusal.value))
        assert said.startswith(f"I don't know {what} called ")
        assert said.endswith("There is Vex, Raider, Imp and Gate.")


def test_what_runs_out_in_secret_is_no_news():
    draft = draft_of(ambush().begin())
    draft.tell_expiry("open")
    draft.tell_expiry("secret", secret=True)
    assert draft.report.closing == draft.report.expiries == [OPEN, SECRET]
    assert (draft.state.news, draft.state.news_by) == ({1: "open"}, {})


def test_news_remembers_the_player_who_made_it_for_as_long_as_it_is_kept():
    fight = ambush().begin()
    by_host, by_player = draft_of(fight), Draft(fight.rules, fight.state, PLAYER)
    for number in range(14):
        by_host.tell(str(number), news=True)
        by_player.tell(str(number), news=True)
    by_player.tell_expiry("Nobody made this.")
    assert by_host.state.news_by == {}
    assert by_player.state.news_by == dict.fromkeys(range(4, 15), PLAYER.seat)


def test_the_end_of_each_turn_is_left_off_the_card_and_nothing_else_is():
    fight = ambush()
    draft = draft_of(fight)
    draft.tell("Before")
    for who in ("Vex", "Lurker"):
        draft.tell_ending([fight[who]], lambda part: part[0].name)
    assert draft.report.implied == [Line("Vex"), Line("Lurker", secret=True)]
