"""A question that is put to the Host comes back to whoever must answer next."""


async def test_undoing_a_denial_brings_allow_and_deny_back(duel):
    await duel.run("ana: /move to:9 north")
    await duel.run("ana: click Ask the Host")
    await duel.play("host: click Deny\nhost: /undo")
    assert duel.last.reply.buttons[-2:] == ["Allow", "Deny"]
    await duel.play("host: /host redo")
    assert "stale" in await duel.ask("host: click Allow")
    await duel.play("host: /undo\nhost: /host rule reason:On second thoughts")
    assert 'moves 9" north' in await duel.play("host: click Allow")


async def test_the_milestones_of_the_hosts_answer_go_to_the_player(raid):
    await raid.play("host: /host place name:Docks")
    await raid.run("ana: /move to:Docks")
    await raid.run("ana: click Ask the Host")
    await raid.play("host: click Impossible")
    reply = raid.last.reply
    assert (reply.private, reply.pings) == (False, ["ana"])
    milestone = next(label for label in reply.buttons if "Far" in label)
    assert "Only the person who asked" in await raid.ask(f"ben: click {milestone}")
    assert "Vex moves Far toward Docks" in await raid.play(f"ana: click {milestone}")
