"""A war: an ambush, a betrayal, reinforcements, a flight by sea, a ransom and a muster."""

from battles.models import Engagement, Topic
from battles.services import lineups, reshaping, tallies, turns, wars
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Force
from ledgers.services import (
    adjustments,
    castles,
    deals,
    levies,
    marches,
    movements,
    petitions,
    shipping,
    succession,
)
from warroom.ops.demo.realm import REASON, Realm


def play(realm: Realm) -> None:
    for name, cap, pool in (
        ("Stark", 56_000, 8_000),
        ("Lannister", 70_000, 6_000),
        ("Tully", 30_000, 7_000),
    ):
        levies.set_levy(
            actor=realm.staff, house=realm.house(name), cap=cap, pool=pool, reason=REASON
        )
    head, heir = realm.characters("Brynden Tully", "Edmure Tully")
    succession.name_heir(
        actor=realm.staff, house=realm.house("Tully"), head=head, heir=heir, reason=REASON
    )

    battle = _ambush(realm)
    _flee_by_sea(realm, battle)
    _capture_and_ransom_the_heir(realm, battle.topic)
    riverrun = realm.garrison("Tully").castle
    muster = petitions.ask_to_muster(
        actor=realm.staff, house=riverrun.house, castle=riverrun, men=3_000
    )
    petitions.approve_petition(actor=realm.staff, petition=muster)
    wars.save_war(
        actor=realm.staff,
        name="The War for the Trident",
        story="The river lords called their banners, and not all who answered were *friends*.",
        first_camp="The Crown",
        first_houses=[realm.house("Lannister"), realm.house("Frey")],
        second_camp="The North and the rivers",
        second_houses=[realm.house("Stark"), realm.house("Tully"), realm.house("Arryn")],
        topics=Topic.objects.filter(participants__force__house=realm.house("Lannister")),
    )


def _ambush(realm: Realm) -> Engagement:
    staff, port = realm.staff, realm.place("Gulltown")
    allies = []
    for house, men in (("Arryn", 5_000), ("Tully", 3_000), ("Frey", 2_500)):
        allies.append(realm.march(house, men, "King's Landing", days=9))
        movement = allies[-1].movements.get()
        marches.intercept(actor=staff, movement=movement, place=port, reason="Seen taking ship")
    topic = lineups.open_topic(
        actor=staff,
        place=port,
        title="The ambush at Gulltown",
        lineups={
            "attacker": Lineup([realm.march("Lannister", 9_000, port.name)]),
            "defender": Lineup(allies),
        },
    )
    battle = topic.engagements.get()
    tallies.add_modifier(
        actor=staff,
        battle=battle,
        side="attacker",
        name="Ambush",
        amount=3,
        reason="Hid in the town",
    )
    _fight(realm, topic, 2)
    frey = realm.house("Frey")
    reshaping.turn_cloak(actor=staff, battle=battle, turn=3, house=frey, reason="A better marriage")
    _fight(realm, topic, 2)
    late = realm.march("Arryn", 2_000, port.name)
    reshaping.reinforce(
        actor=staff, battle=battle, turn=5, side="defender", forces=[late], reason="Rode all night"
    )
    _fight(realm, topic, 1)
    return battle


def _fight(realm: Realm, topic: Topic, count: int) -> None:
    battle = realm.confirm(topic)
    for _ in range(count):
        turns.play_turns(actor=realm.staff, battle=battle, turn=battle.next_turn)


def _flee_by_sea(realm: Realm, battle: Engagement) -> None:
    """The Tullys get away in Arryn's ships."""
    staff, dragonstone = realm.staff, realm.place("Dragonstone")
    turns.leave_field(actor=staff, battle=battle, side="defender", turn=6, how="retreat")
    trouts = battle.forces.get(house=realm.house("Tully"))
    marches.halt(
        actor=staff,
        movement=trouts.movements.latest("id"),
        place=battle.topic.place,
        reason="Ships are waiting",
    )
    fleet = adjustments.add_force(
        actor=staff,
        house=realm.house("Arryn"),
        kind=Force.Kind.FLEET,
        place=battle.topic.place,
        size=30,
        reason=REASON,
    )
    shipping.board(actor=staff, army=trouts, fleet=fleet)
    voyage = movements.request_movement(actor=staff, force=fleet, destination=dragonstone)
    movements.accept_movement(actor=staff, movement=voyage, arrives_at=movements.after_days(0))
    shipping.go_ashore(actor=staff, army=trouts)


def _capture_and_ransom_the_heir(realm: Realm, ambush: Topic) -> None:
    staff, place = realm.staff, ambush.place
    rescuers = realm.march("Tully", 800, place.name, led_by=["Edmure Tully"])
    victors = [force for force in ambush.forces_on("attacker") if force.house.name == "Lannister"]
    topic = lineups.open_topic(
        actor=staff,
        place=place,
        title="Edmure comes too late",
        follows=ambush,
        lineups={"attacker": Lineup([rescuers]), "defender": Lineup(victors)},
    )
    turns.leave_field(
        actor=staff, battle=topic.engagements.get(), side="attacker", turn=1, how="surrender"
    )
    tully, lannister = realm.house("Tully"), realm.house("Lannister")
    moat = castles.add_castle(
        actor=staff,
        house=tully,
        place=realm.place("Moat Cailin"),
        siege_level=2,
        men=0,
        reason=REASON,
    )
    deal = deals.propose_deal(
        actor=realm.lannister,
        house=lannister,
        partner=tully,
        gives=Bundle(characters=(realm.characters("Edmure Tully")[0].pk,)),
        asks=Bundle(castles=(moat.pk,)),
        text="One heir, lightly used.",
    )
    deals.accept_deal(actor=staff, deal=deal)
