"""The computer as a newcomer's first opponent: it shoots and fights, and never raids the cart."""

from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Play


def gentle_orders(play: Play, ask: Ask) -> list[Order]:
    orders = orders_for(play, ask)
    if ask.kind != "move":
        return orders
    # Charges are planned before moves, so leaving out the moves keeps the first one legal.
    return [it for it in orders if it.target][:1]
