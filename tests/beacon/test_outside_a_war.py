"""Free rolls, plots, duels and tourneys."""

from datetime import timedelta

import pytest

from battles.plots.services import stopping
from battles.proofs.verifier import verify
from battles.rolls.models import Roll
from battles.rolls.services.rolling import add_post, make_rolls
from battles.rolls.services.striking import strike_words
from battles.rolls.services.tables import save_table
from battles.services import parley
from battles.services.beacons import late_beacons
from battles.tourneys.services import duels, hosting, playing
from tests.battles.plots import plotting
from tests.battles.tourneys.lists import Lists
from tests.beacon.relay import sign
from tests.cast import Api, fresh, refused
from tests.discord.conftest import bot, discord, guild  # noqa: F401
from warroom.discord.interactions.deferring import finish_abandoned


@pytest.fixture
def lists(cast, drand):
    return Lists(cast)


def assert_proven(subject):
    """With the round's own signature, and not without it."""
    subject = fresh(subject)
    proof = subject.proof_data
    assert proof["beacon"]["signature"] == sign(subject.beacon.round)
    assert "Its signature is genuine" in " ".join(verify(proof).lines)
    with refused("proof_differs"):
        verify({key: it for key, it in proof.items() if key != "beacon"})


def test_a_roll_is_numbered_at_once_and_falls_with_the_round(cast, drand, browse):
    made = Api(cast.ned).do("rolls/", roll="20d20 + 1 Scouting\n20d6 The weather")
    assert (made["total"], made["secret"], made["digest"]) == (None, None, "")
    assert made["beacon"]["is_awaited"]
    assert Api().get(f"rolls/{made['id']}/proof/").status_code == 404
    for url in (made["url"], "/rolls/", f"{made['url']}post/all/"):
        text = browse().get(url).text
        assert "Scouting" in text
        assert "beacon" in text
        assert Roll.objects.first().secret not in text
    (third,) = make_rolls(actor=cast.ned, roll="d6")
    assert third.number == 3
    drand.wait()
    assert [it.rolled.label for it in Roll.objects.all()] == ["Scouting", "The weather", ""]
    assert drand.relay.asked == [third.beacon.round]
    for roll in Roll.objects.all()[:2]:
        assert_proven(roll)


def test_a_waiting_roll_keeps_the_table_as_it_stood(cast, drand):
    table = save_table(actor=cast.staff, name="Weather", rows="Rain\nSun")
    (roll,) = make_rolls(actor=cast.ned, roll="At dawn", table=table)
    save_table(actor=cast.staff, table=table, name="Weather", rows="Hail\nFog")
    drand.wait()
    assert fresh(roll).rolled.outcome in ("Rain", "Sun")


def test_a_parleys_roll_is_filled_in_and_can_be_struck_or_removed_meanwhile(cast, drand, browse):
    topic = cast.battle().topic
    kept, struck, removed = (
        add_post(actor=cast.ned, topic=topic, body=f"/roll d6 {it}")
        for it in ("Yield", "Rude", "Worse")
    )
    assert "Waiting for the beacon" in kept.html
    assert "Rolled by the site" not in kept.html
    strike_words(roll=Roll.objects.get(post=struck), **cast.by_staff)
    parley.remove_post(post=removed, **cast.by_staff)
    assert "stands." in browse().get(topic.get_absolute_url()).text
    drand.wait()
    text = browse().get(topic.get_absolute_url()).text
    assert text.count("Rolled by the site") == 2
    assert not any(it in text for it in ("Rude", "Worse", "Waiting for the beacon"))


def test_staff_can_let_all_that_is_late_go_on(cast, drand):
    rolls = []
    for _ in range(12):
        rolls += make_rolls(actor=cast.ned, roll="d6")
        drand.time.traveller.shift(timedelta(seconds=3))
    drand.go_down()
    assert late_beacons().count() == 12
    drand.skip()
    assert [fresh(it).is_rolled for it in rolls] == [True] + [False] * 11
    (recent,) = make_rolls(actor=cast.ned, roll="d6")
    drand.skip(and_the_rest=True)
    assert all(fresh(it).is_rolled for it in rolls)
    assert not fresh(recent).is_rolled
    assert "went on without" in "".join(Api().read(f"rolls/{rolls[5].pk}/post/")["parts"])


def test_a_roll_in_discord_is_filled_in_when_it_falls(cast, drand, guild):  # noqa: F811
    seen = guild.player(cast.ned).command("roll", dice="2d6 Scouting")
    assert "The dice wait for round" in seen.text
    finish_abandoned()
    drand.wait()
    finish_abandoned()
    (fallen,) = guild.stand_in.answers_to(seen.interaction["token"])
    assert f"**Scouting: {Roll.objects.get().rolled.total}**" in fallen.body["content"]


def test_a_plots_round_is_published_with_its_seal(cast, drand, browse):
    plot = plotting.opened(cast)
    plotting.with_step(cast, plot, "1000 It works", roll="20d20")
    plotting.sealed(cast, plot)
    number = Api().read("plots/seals/")["results"][0]["beacon"]["round"]
    assert f"round {number}" in browse().get(plot.seal.get_absolute_url()).text
    with refused("awaiting_beacon"):
        plotting.roll(cast, plot)
    assert plotting.TITLE not in browse(cast.staff).get("/staff/").text
    drand.wait()
    assert plotting.TITLE in browse(cast.staff).get("/staff/").text
    plotting.roll(cast, plot)
    assert_proven(plotting.reveal(cast, plot))


def test_a_late_plot_tells_staff_nothing_but_its_seal(cast, drand, browse):
    kept_out = plotting.staff_holding(cast, cast.lannister)
    plot = plotting.opened(cast, is_kept_from_target=True)
    plotting.with_step(cast, plot)
    plotting.sealed(cast, plot)
    drand.go_down()
    desk = browse(kept_out).get("/staff/").text
    assert "the plot of seal 1" in desk
    assert plotting.TITLE not in desk
    drand.skip()
    assert "drand is down" in browse().get(plot.seal.get_absolute_url()).text
    assert plotting.TITLE not in browse().get("/staff/log/").text


def test_a_plot_that_is_called_off_keeps_its_round(cast, drand):
    plot = plotting.ready(cast)
    stopping.call_off(actor=cast.staff, plot=plot)
    drand.wait()
    plotting.reveal(cast, plot)
    assert "has rolled no die with it" in " ".join(verify(plot.proof_data).lines)


@pytest.mark.parametrize("at_once", [True, False])
def test_a_duel_waits_from_its_acceptance(cast, drand, lists, browse, at_once):
    duel = lists.duel(at_once=at_once)
    assert "Waiting for the beacon" in browse().get(duel.get_absolute_url()).text
    with refused("awaiting_beacon"):
        duels.play(actor=cast.ned, duel=duel, round_number=1)
    drand.wait()
    assert fresh(duel).revision > duel.revision
    if not at_once:
        duels.play(actor=cast.ned, duel=duel, round_number=1, to_the_end=True)
    assert_proven(duel)


@pytest.mark.parametrize("is_closed_early", [True, False])
def test_a_tourneys_draw_waits_from_the_close_of_entries(
    cast, drand, lists, time, browse, is_closed_early
):
    lists.add(tourney := lists.announce(), 8)
    if is_closed_early:
        playing.start(actor=cast.staff, tourney=tourney)
    else:
        time.run(hours=1)
    assert Api().read(f"tourneys/{tourney.pk}/")["state"] == "drawing"
    text = browse().get(tourney.get_absolute_url()).text
    assert "Waiting for the beacon" in text
    assert "8 entered" in text
    assert browse().get(f"/tourneys/{tourney.pk}/card.png").status_code == 200
    with refused("stale"):
        lists.enter(tourney, lists.robb)
    with refused("stale"):
        hosting.call_off(tourney=tourney, **cast.by_staff)
    with refused("awaiting_beacon"):
        lists.play(tourney)
    drand.wait()
    time.run(seconds=1)
    assert fresh(tourney).state == "finished"
    assert_proven(tourney)


def test_a_tourney_that_is_voided_before_its_draw_keeps_its_round(cast, drand, lists, browse):
    lists.add(tourney := lists.announce(), 4)
    playing.start(actor=cast.staff, tourney=tourney)
    lists.void(tourney)
    assert "Waiting for the beacon" not in browse().get(tourney.get_absolute_url()).text
    drand.wait()
    assert fresh(tourney).state == "void"
    assert str(tourney.beacon.round) in browse().get(tourney.get_absolute_url()).text
