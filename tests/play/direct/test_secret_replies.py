"""Which words and controls of a reply go to the table, and which to a Host alone."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.draft import Draft
from bot.encounter.outcome import TurnReport
from bot.encounter.secrecy import Line
from bot.encounter.shortcuts import Shortcut
from bot.language.text import plain
from bot.play.controls.taps import Back
from bot.present import replies, summary
from bot.present.buttons import OwnControls
from bot.present.post import Button, Menu, Press
from bot.present.replies import Change, Source
from tests.fight import HOST, PLAYER, Fight

CARD, HEAD = 77, 5
TYPED, MAP = Source(), Source("map")
ON_CARD, IN_PRIVATE = Source("public", CARD), Source("private", CARD)
OFFER = Button("Offer", "cubit:1:offer")


def ambush(spy=1):
    """Kandor's swiftness is 5 and the Orc's 3. The hidden Spy stands 2" from Kandor."""
    fight = Fight("majesty").set(secret_turns="wait")
    fight.add("Kandor", "(0, 0)", side="party", swiftness=5)
    return fight.add("Orc", "(0, 2)", swiftness=3).add("Spy", "(2, 0)", hidden=True, swiftness=spy)


def reply(fight, source=TYPED, **more):
    return replies.to_step(Change(1, fight.outcome, source, HEAD, **more))


def words(post):
    return [plain(line) for line in post.lines]


def controls(post):
    rows = (row.entries if isinstance(row, Menu) else row for row in (post.buttons, *post.rows))
    return [each for row in rows for each in row]


def labels(post):
    return [each.label for each in controls(post)]


def cards(post):
    """The public messages that its controls would change. Each is of this encounter."""
    return {Press.read(each.id).card for each in controls(post)}


def saying(asker, *lines, buttons=False, **more):
    """A calm step that said only this."""
    fight = ambush()
    fight.context = asker
    draft = Draft(fight.rules, fight.state, asker)
    if buttons:
        draft.shortcuts.append(Shortcut("Open", Back()))
        draft.secret_shortcuts.append(Shortcut("Secret", Back()))
    fight.outcome = replace(draft.outcome(), lines=lines, **more)
    return fight


def pair(word):
    return [Line(word), Line(f"secret {word}", secret=True)]


def everything(asker):
    """A step with an open and a secret one of everything."""
    return saying(
        asker,
        *pair("own"),
        report=TurnReport(expiries=pair("expiry"), opening=pair("opening")),
        buttons=True,
    )


def test_a_host_has_the_secret_lines_and_their_buttons_in_a_second_message():
    told = reply(everything(HOST), earlier=pair("earlier"), offers=(OFFER,))
    assert [(post.private, words(post), labels(post)) for post in told.posts] == [
        (False, ["earlier", "own"], ["Open"]),
        (
            True,
            ["secret earlier", "secret own", "secret expiry", "secret opening"],
            ["Secret", "Offer"],
        ),
    ]
    assert (told.queued, list(map(cards, told.posts[:1]))) == (None, [{0}])


@pytest.mark.parametrize("source", [TYPED, ON_CARD, IN_PRIVATE, MAP], ids=lambda s: s.kind)
def test_a_player_is_sent_no_secret_line_or_button(source):
    told = reply(everything(PLAYER), source, earlier=pair("earlier"))
    posts = [*told.posts, *filter(None, [told.queued])]
    assert all(words(post) == ["earlier", "own"] for post in posts)
    assert not any("Secret" in labels(post) for post in posts)


def test_the_live_map_tells_a_host_everything_and_the_channel_the_rest():
    told = reply(everything(HOST), MAP, earlier=pair("earlier"), offers=(OFFER,))
    (page,) = told.posts
    assert words(page) == [
        *("earlier", "secret earlier", "own", "secret own", "secret expiry", "secret opening")
    ]
    assert (page.private, labels(page)) == (True, ["Offer", "Open", "Secret"])
    assert (words(told.queued), told.queued.private, told.aside) == (
        ["earlier", "own"],
        False,
        True,
    )


def test_a_move_on_the_live_map_is_added_to_the_card_and_the_end_of_a_turn_is_a_new_one():
    fight = ambush().begin()
    moved, ended = reply(fight.move("Kandor", "1 west"), MAP), reply(fight.end_turn(), MAP)
    assert (bool(moved.queued.extends), moved.aside) == (True, True)
    assert (ended.queued, ended.aside) == (summary.card(1, fight.outcome), False)
    assert not reply(ambush().move("Kandor", "1 west"), MAP).queued.extends


@pytest.mark.parametrize("source", [TYPED, ON_CARD, IN_PRIVATE, MAP], ids=lambda s: s.kind)
def test_the_table_hears_nothing_of_a_hidden_move(source):
    told = reply(ambush(spy=9).begin().move("Spy", "1 east"), source)
    (post,) = told.posts
    assert (told.queued, post.private, post.replaces) == (None, True, source is IN_PRIVATE)
    assert words(post)[0].startswith("Spy moves")
    if source is not MAP:
        assert {"Undo", "Target…"} <= set(labels(post))
        assert cards(post) == {source.card}


@pytest.mark.parametrize("source", [TYPED, ON_CARD, IN_PRIVATE, MAP], ids=lambda s: s.kind)
def test_nothing_public_names_a_hidden_target_and_the_host_has_its_button(source):
    told = reply(ambush().begin().act("Kandor", "Strike", "Spy"), source)
    (private,) = (post for post in told.posts if post.private)
    public = told.queued or next(post for post in told.posts if not post.private)
    assert "Spy" not in " ".join(words(public) + labels(public))
    assert sum(label.endswith(" on Spy…") for label in labels(private)) == 1


def test_a_typed_command_that_names_the_hidden_is_answered_in_private():
    # Discord shows a command's options with its reply, so the table's part is sent apart.
    told = reply(ambush().move("Kandor", "1 away from Spy"))
    assert [post.private for post in told.posts] == [True]
    assert (words(told.queued)[0].startswith("Kandor moves"), told.queued.private) == (True, False)
    named = saying(HOST, Line("open"), names_hidden=True)
    assert [(words(post), post.private) for post in reply(named).posts] == [(["Done."], True)]
    assert [(words(post), post.private) for post in reply(named, ON_CARD).posts] == [
        (["open"], False)
    ]


def test_a_typed_command_that_says_only_secrets_never_has_the_card_as_its_reply():
    fight = ambush().begin().end_turn()
    fight.outcome = replace(fight.outcome, lines=(Line("secret", secret=True),))
    told = reply(fight)
    assert ([post.private for post in told.posts], told.queued.private) == ([True], False)


@pytest.mark.parametrize("hidden", [False, True])
def test_only_the_visible_are_offered_a_rest_in_public(hidden):
    fight = ambush().add("Ana", "(9, 9)", side="party", hp="3/9")
    ana = replace(fight["Ana"], owner=1, hidden=hidden)
    state = replace(fight.state, characters=fight.state.characters | {ana.id: ana})
    fight.outcome = replace(fight.outcome, view=fight.view.of(state), lines=(Line("open"),))
    assert labels(reply(fight).posts[0]) == ([] if hidden else ["Rested"])


@pytest.mark.parametrize("hidden", [False, True])
def test_naming_a_hidden_area_is_naming_the_hidden(hidden):
    fight = ambush().do(c.AddArea(name="Pit", size="1", at="(-9, 0)", hidden=hidden))
    assert fight.move("Kandor", "Pit").outcome.names_hidden is hidden


@pytest.mark.parametrize("source", [TYPED, ON_CARD])
def test_a_step_with_nothing_for_the_asker_is_done_in_private(source):
    for lines in ([], [Line("secret", secret=True)]):
        told = reply(saying(PLAYER, *lines), source)
        assert [(words(post), post.private) for post in told.posts] == [(["Done."], True)]


@pytest.mark.parametrize(("source", "said"), [(TYPED, 2), (ON_CARD, 1), (Source("private"), 1)])
def test_only_a_typed_reply_has_the_workings(source, said):
    lines = Line("total"), Line("sum")
    fight = saying(PLAYER, *lines, report=TurnReport(workings=[lines[1]]))
    assert words(reply(fight, source).posts[0]) == ["total", "sum"][:said]


def test_private_controls_are_replaced_first_and_the_card_gets_the_same_words():
    fight = ambush().begin().move("Kandor", "1 west")
    private, public = reply(fight, IN_PRIVATE).posts
    assert (private.private, private.replaces, public.extends) == (True, True, CARD)
    assert words(private)[0].startswith("Kandor moves")
    assert words(public)[-1].startswith("Kandor moves")
    assert ("Undo" in labels(private), cards(private), cards(public)) == (True, {CARD}, {0})
    assert not public.map_of.context.host


@pytest.mark.parametrize("source", [TYPED, ON_CARD])
def test_a_visible_move_and_its_controls_are_the_same_with_nobody_hidden(source):
    def sent(fight):
        post, *secrets = reply(fight.begin().move("Kandor", "1 west"), source).posts
        assert all(each.private for each in secrets)
        return post.private, words(post), labels(post)

    private, _, shown = seen = sent(ambush())
    assert seen == sent(ambush().do(c.Remove(name="Spy")))
    assert (private, {"Undo", "Target…"} <= set(shown)) == (False, True)


@pytest.mark.parametrize("asker", [HOST, PLAYER])
def test_when_the_hidden_come_up_only_a_host_is_given_their_controls(asker):
    fight = ambush(spy=4).begin().end_turn()
    fight.outcome = replace(fight.outcome, view=type(fight.view)(fight.rules, fight.state, asker))
    told = reply(fight, ON_CARD)
    card, *private = told.posts
    assert (told.queued, card.private, len(private)) == (card, False, asker.host)
    assert "Spy" not in " ".join(words(card) + labels(card))
    for post in private:
        assert (post.private, "Spy" in words(post)[-1], cards(post)) == (True, True, {0})


def test_a_host_gets_no_private_controls_when_the_visible_come_up():
    assert [post.private for post in reply(ambush().begin().end_turn(), IN_PRIVATE).posts] == [
        False
    ]


def test_a_card_has_no_secret_line():
    report = TurnReport(ended=True, closing=pair("closing"), opening=pair("opening"))
    fight = saying(HOST, *pair("own"), report=report)
    card, private = reply(fight, earlier=pair("earlier")).posts
    assert words(card) == ["earlier", "own", "closing", "opening"]
    assert (private.private, words(private)) == (
        True,
        ["secret earlier", "secret own", "secret opening"],
    )


@pytest.mark.parametrize("hidden", [False, True])
def test_the_controls_of_a_newcomer_are_as_secret_as_it_is(hidden):
    (post,) = reply(ambush().add("Imp", hidden=hidden), ON_CARD).posts
    assert (post.private, post.extends, cards(post)) == (hidden, 0, {0})
    assert ("Imp" in words(post)[0], "Make them allies" in labels(post)) == (True, True)


def test_a_secret_step_from_the_panel_brings_the_panel_back_with_its_words():
    fight = ambush().effect("Spy", "Blessed")
    for source in (replace(IN_PRIVATE, panel=True), IN_PRIVATE):
        (post,) = reply(fight, source).posts
        assert (post.private, post.replaces, cards(post)) == (True, True, {CARD})
        assert fight.secret in words(post)
        assert any(label.startswith("Undo") for label in labels(post))


def test_a_hosts_secret_controls_belong_to_the_card_that_they_came_from():
    for fight in (everything(HOST), ambush().begin().act("Kandor", "Strike", "Spy")):
        (private,) = (post for post in reply(fight, ON_CARD).posts if post.private)
        assert cards(private) == {CARD}


def test_a_button_that_the_table_has_is_not_repeated_in_private():
    fight = ambush().begin().act("Kandor", "Strike", "Orc")
    public, private = reply(fight, earlier=pair("earlier")).posts
    assert (sum(" on Orc…" in label for label in labels(public)), labels(private)) == (1, [])
    (page,) = reply(fight, MAP).posts
    assert (len(page.buttons), cards(page)) == (1, {0})


def test_after_an_undo_in_private_the_controls_are_for_whoever_is_up():
    fight = ambush().begin().effect("Orc", "Blessed")
    undone, plain_step = (reply(fight, IN_PRIVATE, undone=each).posts[0] for each in (True, False))
    assert ("Target…" in labels(undone), "Target…" in labels(plain_step)) == (True, False)


def test_a_newcomers_own_controls_change_the_message_that_they_are_on():
    fight = ambush().add("Imp")
    source = replace(ON_CARD, newcomers=OwnControls().of([fight["Imp"]]))
    assert [post.extends for post in reply(fight, source).posts] == [CARD]


def test_only_a_move_under_pressure_has_target_and_only_an_undo_says_who_is_up():
    (calm,) = reply(ambush().move("Kandor", "1 west")).posts[:1]
    (effect,) = reply(ambush().begin().effect("Orc", "Blessed")).posts
    assert ("Target…" in labels(calm), labels(effect), len(effect.lines)) == (False, [], 1)


def test_where_nobody_takes_turns_a_move_brings_its_menus():
    fight = Fight("reclaimers").set(order="free").place("Gate").place("Yard", "close from Gate")
    (post,) = reply(fight.add("Vex", "Gate", side="party").begin().move("Vex", "Yard")).posts
    assert [row.title for row in post.rows] == ["Go to…", "Do…"]


def test_whoever_goes_away_gets_a_button_to_come_back():
    fight = ambush()
    fight.context = PLAYER
    fight.do(c.Join(name="Ana", display_name="ana", at="(9, 9)")).do(c.Away())
    (post,) = reply(fight).posts
    assert [(each.label, Press.read(each.id).control) for each in post.buttons] == [
        ("I'm back", Back())
    ]


def test_a_host_gets_the_controls_of_a_side_only_if_all_who_are_left_are_hidden():
    def after_the_partys_turn(*visible):
        fight = Fight("reclaimers").set(secret_turns="wait").place("Gate")
        fight.add("Vex", "Gate", side="party").add("Spy", "Gate", hidden=True)
        for name in visible:
            fight.add(name, "Gate")
        return [post for post in reply(fight.begin().end_turn()).posts if post.private]

    (private,) = after_the_partys_turn()
    assert ("Spy" in words(private)[-1], "Target…" in labels(private)) == (True, True)
    assert after_the_partys_turn("Orc") == []


def test_a_hidden_move_in_calm_has_its_undo_in_private():
    (post,) = reply(ambush().move("Spy", "1 east")).posts
    assert (post.private, "Undo" in labels(post), post.rows) == (True, True, ())


def test_after_an_undo_the_table_is_not_told_that_the_hidden_are_up():
    fight = ambush(spy=9).begin().effect("Orc", "Blessed")
    (post,) = reply(fight, undone=True).posts
    assert (post.private, len(post.lines)) == (False, 2)
    assert "Spy" not in " ".join(words(post) + labels(post))
