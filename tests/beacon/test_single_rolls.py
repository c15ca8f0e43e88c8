"""Assaults, raids and single combats, which are rolled as soon as the round has come."""

from battles.selectors.waiting import next_steps, open_battle
from battles.services import assaults, parley
from ledgers.models import Castle, Character
from ledgers.services import timekeeping
from tests.battles.test_champions import Field
from tests.beacon.relay import sign
from tests.cast import HIGH, LOW, fresh, refused

TYPED = {f"{it}_attacker": HIGH for it in ("duel", "breach")}
TYPED |= {f"{it}_defender": LOW for it in ("duel", "breach")}


def is_proven(engagement):
    engagement = fresh(engagement)
    return engagement.proof_data["beacon"]["signature"] == sign(engagement.beacon.round)


def raid_on_winterfell(cast):
    dragon = cast.dragon("Vhagar", cast.garrison(cast.lannister))
    cast.stock(cast.garrison(cast.stark), scorpions=0)
    topic = cast.siege(part={"dragons": [dragon]})
    return assaults.loose_dragons(actor=cast.tywin, topic=topic, side="attacker")


def test_an_assault_waits_and_the_storm_after_it_has_its_own_round(cast, drand, browse):
    cast.rule(wall_dice=1)
    Castle.objects.update(siege_level=1)
    topic = cast.siege(40_000, garrison=10)
    blow = assaults.assault(actor=cast.tywin, topic=topic)
    assert (fresh(blow).blow, next_steps(topic)) == (None, [])
    for url in (topic.get_absolute_url(), blow.get_absolute_url()):
        text = browse(cast.staff).get(url).text
        assert "Waiting for the beacon" in text
        assert "ype in" not in text
    with refused("stale"):
        assaults.type_blow(actor=cast.staff, blow=blow, dice=TYPED)
    with refused("stale"):
        assaults.sally(actor=cast.ned, topic=topic)
    drand.wait()
    assert is_proven(blow)
    storm = cast.confirm(open_battle(topic))
    assert storm.beacon.round > fresh(blow).beacon.round


def test_a_raid_goes_on_without_the_beacon_and_says_so(cast, drand, browse):
    raid = raid_on_winterfell(cast)
    drand.go_down()
    drand.skip()
    assert fresh(raid).proof_data["beacon"]["skipped_because"] == "drand is down"
    assert "Staff went on without the beacon" in browse().get(raid.get_absolute_url()).text


def test_a_raid_that_the_clock_holds_up_is_rolled_afterwards(cast, drand, time):
    blow = raid_on_winterfell(cast)
    time.skip(days=40)
    drand.wait()
    assert fresh(blow).blow is None
    assert fresh(blow).signature
    timekeeping.release_clock(actor=cast.staff, run_missed_days=False)
    drand.wait()
    assert is_proven(blow)


def test_single_combat_is_agreed_for_good_and_holds_up_the_battle(cast, drand, browse):
    battle = cast.confirm(cast.battle())
    drand.wait()
    offer = parley.challenge(actor=cast.tywin, topic=battle.topic, side="attacker", stakes="honour")
    assert offer.duel.beacon.round is None
    parley.accept_offer(actor=cast.ned, offer=offer)
    with refused("stale"):
        parley.withdraw_offer(actor=cast.tywin, offer=offer)
    with refused("stale"):
        parley.type_duel(actor=cast.staff, duel=offer.duel, dice=TYPED)
    with refused("awaiting_beacon"):
        cast.play_out(battle)
    top = browse().get(battle.get_absolute_url()).text.partition('id="parley"')[0]
    assert "The dice of the single combat use round" in " ".join(top.split())
    drand.wait()
    assert is_proven(offer.duel)
    assert [it.who for it in next_steps(fresh(battle.topic))] == [cast.tywin]


def test_champions_fight_once_the_round_has_come(cast, drand, browse):
    field = Field(cast).open(typed_dice=True)
    field.challenge(stakes="retreat")
    duel = field.send(field.robb)
    text = browse(cast.staff).get(field.topic.get_absolute_url()).text
    assert "Waiting for the beacon" in text
    assert "Robb" in text
    assert field.offered(cast.staff) == []
    drand.wait()
    assert is_proven(duel)
    assert fresh(field.topic).result == "attacker"


def test_a_champion_who_is_gone_by_then_fights_no_duel(cast, drand):
    field = Field(cast).open()
    field.challenge()
    duel = field.send(field.robb)
    Character.objects.filter(pk=field.jaime.pk).update(force=None, place=cast.lannister.seat.place)
    drand.wait()
    assert (fresh(duel).stage, fresh(field.offer).state) == ("dropped", "lapsed")
    assert field.topic.events.filter(text__contains="Jaime can no longer fight").exists()
