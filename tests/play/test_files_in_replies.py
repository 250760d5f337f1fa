"""A reply gets its file by an edit, and a script still sees one message."""

import pytest

from tests.watching import asked


@pytest.mark.parametrize("line", ["ana: /map", "host: /encounter export"])
async def test_a_reply_and_its_file_are_one_message(duel, table, line):
    before = asked(table, ("PATCH", "/webhooks/*"))
    [message] = (await duel.run(line)).messages
    assert asked(table, ("PATCH", "/webhooks/*")) == before + 1
    assert len(message.files) == 1
    assert message.files[0].stat().st_size
    assert message.private
    assert not message.edit
