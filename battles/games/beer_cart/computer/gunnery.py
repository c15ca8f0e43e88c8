"""Aiming: each shot goes where it can expect to do most."""

from battles.games.beer_cart.computer.threats import urgency, worth_of_a_dwarf
from battles.games.beer_cart.rules import aiming
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.shooting import CROSSBOW_STRENGTH
from battles.games.beer_cart.rules.units import Unit
from battles.games.beer_cart.rules.wounds import to_save, to_wound

_SPLATTER = 0.35  # of a knock-out: it sticks half the time, and may wipe off


def shoot(board: Board, ask: Ask) -> list[Order]:
    worth = {
        unit: worth_of_a_dwarf(unit) * (-1.5 if unit.side == ask.side else urgency(board, unit))
        for unit in board.on_table()
    }
    orders = []
    for unit in (board.units[it] for it in ask.units):
        shots = [
            (value, target.id, named)
            for target in aiming.targets_of(board, unit)
            for value, named in _shots_at(board, unit, target, worth)
        ]
        value, target, named = max(shots, key=lambda it: it[0])
        if value > 0:
            orders.append(Order(unit=unit.id, target=target, range=named))
    return orders


def _shots_at(
    board: Board, unit: Unit, target: Unit, worth: dict[Unit, float]
) -> list[tuple[float, int | None]]:
    if aiming.names_a_range(unit):
        return [
            (
                sum(
                    worth[it.unit]
                    * (1 if it.is_knocked_out else _SPLATTER / it.unit.profile.wounds)
                    for caught in outcomes
                    for it in caught
                ),
                named,
            )
            for named, outcomes in aiming.outcomes_by_range(board, unit, target).items()
        ]
    value = worth[target] * (7 - aiming.to_hit(unit, target))
    if unit.profile.is_machine:
        return [(value * (1.7 if target.is_regiment and target.shape[1] > 1 else 1), None)]
    wounding = 7 - to_wound(CROSSBOW_STRENGTH, target.profile.toughness)
    return [
        (value * wounding * (to_save(target, CROSSBOW_STRENGTH) - 1) / target.profile.wounds, None)
    ]
