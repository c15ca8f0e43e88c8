"""A finished game of Capture the Beer Cart, for the demo."""

from battles.games.beer_cart import services
from warroom.ops.demo.realm import Realm


def play(realm: Realm) -> None:
    match = services.start_match(actor=realm.stark, opponent=realm.lannister, stake="a six-pack")
    services.accept(actor=realm.lannister, match=match)
    while match.awaited and (player := match.awaited.member):
        services.give_orders(actor=player, match=match, step=match.step, orders=None)
