"""A price list, a finished sea battle, and the first days of a siege."""

from battles.models import Offer
from battles.services import assaults, lineups, parley, sieges, turns
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Force
from ledgers.parts import Part
from ledgers.services import castles, economy, movements, regrouping, shipping
from warroom.ops.demo.realm import REASON, Realm

# Gold, for how many.
PRICES = {
    "scorpions": (400, 1),
    "ballistas": (400, 1),
    "engines": (600, 1),
    "ships": (50, 1),
    "food": (1, 10),
}


def play(realm: Realm) -> None:
    for resource, (gold, lot) in PRICES.items():
        economy.set_price(actor=realm.staff, resource=resource, gold=gold, lot=lot)
    _sea_battle(realm)
    _siege(realm)


def _sail(realm: Realm, house: str, men: int, to: str) -> Force:
    fleet = realm.house(house).forces.get(kind=Force.Kind.FLEET)
    army = regrouping.transfer(actor=realm.staff, source=realm.garrison(house), part=Part(men))
    shipping.board(actor=realm.staff, army=army, fleet=fleet)
    voyage = movements.request_movement(actor=realm.staff, force=fleet, destination=realm.place(to))
    movements.accept_movement(
        actor=realm.staff, movement=voyage, arrives_at=movements.after_days(0)
    )
    return fleet


def _sea_battle(realm: Realm) -> None:
    place = "The Redwyne Straits"
    topic = lineups.open_topic(
        actor=realm.staff,
        kind="naval",
        place=realm.place(place),
        lineups={
            "attacker": Lineup([_sail(realm, "Greyjoy", 8_000, place)]),
            "defender": Lineup([_sail(realm, "Redwyne", 4_500, place)]),
        },
    )
    turns.play_turns(actor=realm.staff, battle=realm.confirm(topic), turn=1, to_the_end=True)


def _siege(realm: Realm) -> None:
    """Stark's castle at White Harbor, with food for a month."""
    place = realm.place("White Harbor")
    castle = castles.add_castle(
        actor=realm.staff,
        house=realm.house("Stark"),
        name="New Castle",
        place=place,
        siege_level=4,
        men=2_500,
        smallfolk=1_500,
        goods={"food": 1_200, "gold": 900, "scorpions": 2},
        reason=REASON,
    )
    economy.set_yields(
        actor=realm.staff, castle=castle, goods={"food": 60, "gold": 20}, reason=REASON
    )
    realm.end_days(2)
    lions = realm.march("Lannister", 6_000, place.name, engines=2, gold=1_500)
    topic = sieges.open_siege(
        actor=realm.staff,
        place=place,
        lineups={"attacker": Lineup([lions]), "defender": Lineup([])},
    )
    offer = parley.offer_terms(
        actor=realm.lannister,
        topic=topic,
        side="attacker",
        outcome=Offer.Outcome.DEFENDER_RETREATS,
        gives=Bundle(goods={"gold": 1_000}),
        text="A Lannister pays. Take it and walk.",
    )
    parley.refuse_offer(actor=realm.stark, offer=offer)
    realm.end_days(2)
    assaults.call_archers(actor=realm.stark, topic=topic)
    archers = realm.confirm(topic)
    for turn in (1, 2):
        turns.play_turns(actor=realm.staff, battle=archers, turn=turn)
    turns.leave_field(actor=realm.stark, battle=archers, side="defender", turn=3, how="retreat")
    realm.end_days()
