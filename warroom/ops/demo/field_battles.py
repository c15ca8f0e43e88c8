"""A finished battle, one under way, one awaiting confirmation, and movements."""

from battles.models import Offer, Topic
from battles.services import lineups, parley, tallies, turns
from battles.services.lineups import Lineup
from warroom.ops.demo.realm import Realm


def play(realm: Realm) -> Topic:
    """Returns the battle that is to be under way, which is fought on the last day."""
    _finished(realm)
    realm.end_days()
    under_way = _drawn_up(realm)
    _awaiting_confirmation(realm)
    realm.march("Arryn", 9_000, "Harrenhal", days=3)
    realm.march("Stark", 5_000, "Moat Cailin", days=None, scorpions=1)
    return under_way


def _finished(realm: Realm) -> None:
    place = "The Kingswood"
    attackers = [
        realm.march("Targaryen", 15_000, place, led_by=["Daenerys Targaryen"], dragons=["Ash"]),
        realm.march("Martell", 13_000, place),
    ]
    defenders = [
        realm.march("Baratheon", 18_000, place, scorpions=1),
        realm.march("Tyrell", 12_000, place, led_by=["Garlan Tyrell"]),
    ]
    topic = lineups.open_topic(
        actor=realm.staff,
        place=realm.place(place),
        title="The burning of the Kingswood",
        lineups={
            "attacker": Lineup(attackers, realm.characters("Daenerys Targaryen")),
            "defender": Lineup(defenders, realm.characters("Garlan Tyrell"), royal=True),
        },
    )
    terms = parley.offer_terms(
        actor=realm.staff,
        topic=topic,
        side="attacker",
        outcome=Offer.Outcome.DEFENDER_SURRENDERS,
        text="Bend the knee, and the trees need not burn.",
    )
    parley.refuse_offer(actor=realm.staff, offer=terms)
    turns.play_turns(actor=realm.staff, battle=realm.confirm(topic), turn=1, to_the_end=True)


def _drawn_up(realm: Realm) -> Topic:
    place = "The Green Fork"
    lions = realm.march("Lannister", 24_000, place, led_by=["Tywin Lannister"], scorpions=2)
    wolves = realm.march("Stark", 18_000, place, led_by=["Robb Stark"])
    trouts = realm.march("Tully", 8_000, place, led_by=["Brynden Tully"])
    topic = lineups.open_topic(
        actor=realm.staff,
        place=realm.place(place),
        lineups={
            "attacker": Lineup([lions], realm.characters("Tywin Lannister"), royal=True),
            "defender": Lineup([wolves, trouts], realm.characters("Robb Stark", "Brynden Tully")),
        },
    )
    parley.add_post(actor=realm.lannister, topic=topic, body="Go home, boy, *while you have one*.")
    parley.add_post(actor=realm.stark, topic=topic, body="We came too far south to turn now.")
    return topic


def fight_three_turns(realm: Realm, topic: Topic) -> None:
    battle = realm.confirm(topic)
    while battle.next_turn <= 3:
        side = battle.to_roll
        captain = realm.lannister if side == "attacker" else realm.stark
        turns.roll(actor=captain, battle=battle, side=side, turn=battle.next_turn)
    turns.set_standing_order(
        actor=realm.stark, battle=battle, side="defender", turn=4, retreat_at=6_000
    )


def _awaiting_confirmation(realm: Realm) -> None:
    place = "The Golden Tooth"
    wolves = realm.march("Stark", 7_000, place, led_by=["Greatjon Umber"])
    lions = realm.march("Lannister", 9_000, place, led_by=["Jaime Lannister"])
    topic = lineups.open_topic(
        actor=realm.staff,
        place=realm.place(place),
        lineups={
            "attacker": Lineup([wolves], realm.characters("Greatjon Umber")),
            "defender": Lineup([lions], realm.characters("Jaime Lannister")),
        },
    )
    tallies.add_modifier(
        actor=realm.staff,
        battle=topic.engagements.get(),
        side="attacker",
        name="Ambush",
        amount=3,
        reason="Came by the goat track at night",
    )
