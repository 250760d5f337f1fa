import pytest

from bot.local.protocol.limits import LARGEST_UPLOAD, breaches
from bot.local.protocol.payloads import notified

POST = "/api/v10/channels/1/messages"
CALLBACK = "/interactions/1/token/callback?with_response=1"


def message(**parts):
    return {"content": "hi", "allowed_mentions": {"parse": []}} | parts


def row(*ids, label="Go"):
    return {"type": 1, "components": [{"type": 2, "label": label, "custom_id": i} for i in ids]}


def menu(*entries, **parts):
    options = [{"label": "l", "value": str(n)} | entry for n, entry in enumerate(entries)]
    return {"type": 3, "custom_id": "m", "options": options} | parts


def with_menu(*entries, **parts):
    return {"components": [{"type": 1, "components": [menu(*entries, **parts)]}]}


def text_field(**parts):
    return {"type": 4, "custom_id": "t", "style": 1} | parts


def labelled(component, **parts):
    return {"type": 18, "label": "Name", "component": component} | parts


def form(*components, **parts):
    data = {"title": "Join", "custom_id": "f", "components": list(components)} | parts
    return {"type": 9, "data": data}


def fields(count, value="v"):
    return [{"fields": [{"name": "n", "value": value}] * count}]


def command(**parts):
    return {"name": "move", "description": "Moves."} | parts


@pytest.mark.parametrize(
    ("limit", "parts"),
    [
        (2000, lambda n: {"content": "x" * n}),
        (25, lambda n: {"nonce": "x" * n}),
        (1024, lambda n: {"attachments": [{"id": 0, "description": "x" * n}]}),
        (10, lambda n: {"embeds": [{"title": "x"}] * n}),
        (256, lambda n: {"embeds": [{"title": "x" * n}]}),
        (4096, lambda n: {"embeds": [{"description": "x" * n}]}),
        (2048, lambda n: {"embeds": [{"footer": {"text": "x" * n}}]}),
        (25, lambda n: {"embeds": fields(n)}),
        (1024, lambda n: {"embeds": fields(1, "x" * n)}),
        (6000, lambda n: {"embeds": [{"description": "x" * k} for k in (3000, n - 3000)]}),
        (5, lambda n: {"components": [row(*map(str, range(n)))]}),
        (5, lambda n: {"components": [row(str(i)) for i in range(n)]}),
        (100, lambda n: {"components": [row("x" * n)]}),
        (80, lambda n: {"components": [row("a", label="x" * n)]}),
        (25, lambda n: with_menu(*[{}] * n)),
        (100, lambda n: with_menu({"label": "x" * n})),
        (100, lambda n: with_menu({"value": "x" * n})),
        (100, lambda n: with_menu({"description": "x" * n})),
        (100, lambda n: with_menu({}, custom_id="x" * n)),
        (150, lambda n: with_menu({}, placeholder="x" * n)),
        (2, lambda n: with_menu({}, {}, max_values=n)),
        (1, lambda n: with_menu(*[{"default": True}] * n)),
    ],
)
def test_a_message_may_reach_each_limit_but_not_pass_it(limit, parts):
    for size, expected in ((limit, 0), (limit + 1, 1)):
        body = message(**parts(size))
        assert len(breaches("POST", POST, body)) == expected
        assert len(breaches("POST", "/webhooks/1/token", body)) == expected
        assert len(breaches("PATCH", "/webhooks/1/token/messages/@original", body)) == expected
        assert len(breaches("POST", CALLBACK, {"type": 7, "data": body})) == expected


@pytest.mark.parametrize(
    ("parts", "phrase"),
    [
        ({"content": " "}, "empty message"),
        ({"embeds": [{}]}, "empty embed"),
        ({"components": [row("a"), row("a")]}, "two buttons"),
        ({"components": [row("a", label="")]}, "nothing in a button's label"),
        (with_menu(), "an empty menu"),
        (with_menu({"label": ""}), "nothing in a menu entry's label"),
        (with_menu({"value": "a"}, {"value": "a"}), "two entries"),
        ({"components": [{"components": [menu({}), *row("a")["components"]]}]}, "shares its row"),
        ({"components": [*with_menu({})["components"], row("m")]}, "with the id m"),
        ({"allowed_mentions": None}, "no allowed_mentions"),
        ({"allowed_mentions": {"parse": ["everyone"]}}, "@everyone"),
        ({"allowed_mentions": {"parse": ["roles"]}}, "roles"),
        ({"allowed_mentions": {"roles": ["1"]}}, "roles"),
    ],
)
def test_other_faults_of_a_message(parts, phrase):
    (breach,) = breaches("POST", CALLBACK, {"type": 4, "data": message(**parts)})
    assert phrase in breach


@pytest.mark.parametrize(
    ("limit", "body"),
    [
        (5, lambda n: form(*(labelled(text_field(custom_id=str(i))) for i in range(n)))),
        (45, lambda n: form(labelled(text_field()), title="x" * n)),
        (100, lambda n: form(labelled(text_field()), custom_id="x" * n)),
        (45, lambda n: form(labelled(text_field(), label="x" * n))),
        (45, lambda n: form({"type": 1, "components": [text_field(label="x" * n)]})),
        (100, lambda n: form(labelled(text_field(), description="x" * n))),
        (100, lambda n: form(labelled(text_field(custom_id="x" * n)))),
        (100, lambda n: form(labelled(text_field(placeholder="x" * n)))),
        (4000, lambda n: form(labelled(text_field(max_length=n)))),
        (8, lambda n: form(labelled(text_field(max_length=8, value="x" * n)))),
        (25, lambda n: form(labelled(menu(*[{}] * n)))),
        (10, lambda n: form(labelled({"type": 19, "custom_id": "u", "max_values": n}))),
    ],
)
def test_a_form_may_reach_each_limit_but_not_pass_it(limit, body):
    assert breaches("POST", CALLBACK, body(limit)) == []
    assert len(breaches("POST", CALLBACK, body(limit + 1))) == 1


def test_other_faults_of_a_form():
    assert breaches("POST", CALLBACK, form()) == ["an empty form"]
    twins = form(labelled(text_field()), labelled(text_field()))
    assert breaches("POST", CALLBACK, twins) == ["two fields of a form with one id"]


def test_requests_that_carry_no_text_pass():
    assert breaches("PATCH", f"{POST}/2", {"components": []}) == []
    assert breaches("POST", CALLBACK, {"type": 5}) == []
    assert breaches("PUT", f"{POST}/pins/2", None) == []


def test_uploads():
    body = message(content=None)
    assert breaches("POST", POST, body, [("a", bytes(LARGEST_UPLOAD))]) == []
    assert len(breaches("POST", POST, body, [("a", bytes(LARGEST_UPLOAD + 1))])) == 1
    assert len(breaches("POST", POST, body, [("a", b"x")] * 11)) == 1


@pytest.mark.parametrize(
    ("limit", "choices"),
    [
        (25, lambda n: [{"name": "a", "value": "a"}] * n),
        (100, lambda n: [{"name": "a" * n, "value": "a"}]),
        (100, lambda n: [{"name": "a", "value": "a" * n}]),
    ],
)
def test_autocomplete(limit, choices):
    for size, expected in ((limit, 0), (limit + 1, 1)):
        body = {"type": 8, "data": {"choices": choices(size)}}
        assert len(breaches("POST", CALLBACK, body)) == expected


@pytest.mark.parametrize(
    ("parts", "phrase"),
    [
        ({"name": "Move"}, "lower-case"),
        ({"options": [command(description="x" * 101)]}, "description of /move move"),
        ({"options": [command()] * 26}, "26 options"),
        ({"options": [command(), command(required=True)]}, "required option after"),
        ({"options": [command(options=[command(description="x" * 100)] * 20)] * 4}, "8,000"),
    ],
)
def test_the_command_tree(parts, phrase):
    (breach,) = breaches("PUT", "/applications/1/commands", [command(), command(**parts)])
    assert phrase in breach


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ({"content": "<@2> <@!1> <@2> <@9>"}, ["ben", "ana"]),
        (message(content="<@1>"), []),
        (message(content="<@1>", allowed_mentions={"users": ["1", "2"]}), ["ana"]),
        (message(content="<@1>", allowed_mentions={"parse": ["users"]}, flags=4096), []),
        ({"embeds": [{"description": "<@1>"}]}, []),
        (message(content="@everyone"), []),
        (message(content="@everyone", allowed_mentions={"parse": ["everyone"]}), ["ana", "ben"]),
    ],
)
def test_who_is_notified(body, names):
    assert notified(body, {1: "ana", 2: "ben"}) == names
