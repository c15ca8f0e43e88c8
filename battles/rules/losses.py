"""How large a turn's losses are, and who bears them."""

from battles.rules.records import HouseLoss, Loss
from battles.rules.shares import share_equally, share_proportionally
from battles.rules.sides import Side
from battles.rules.state import State, start
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


def unit_and_fodder(tally: Tally, state: State) -> tuple[int, int]:
    """For the turn that follows `state`."""
    basis = state if tally.rulings.unit_basis == "each_turn" else start(tally)
    unit = -(-max(basis.standing.values()) * tally.rulings.unit_percent // 100)
    fodder = unit * tally.rulings.fodder_percent // 100 if VARIANTS[tally.kind].has_fodder else 0
    return unit, fodder


def suffer(tally: Tally, state: State, side: Side, troops: int) -> tuple[State, Loss]:
    """Takes one loss from a side, never more than it has, shared among its Houses."""
    variant, host = VARIANTS[tally.kind], state.hosts[side]
    share = share_equally if tally.rulings.allied_losses == "equal" else share_proportionally
    shares = share(troops, host.troops)
    losses = tuple(
        HouseLoss(
            house=house,
            troops=shares[house],
            men=variant.men_lost(
                men=host.men[house], troops=host.troops[house], troops_lost=shares[house]
            ),
        )
        for house in (force.house for force in tally.host(side).forces)
        if shares[house]
    )
    left = {
        "troops": host.troops | {it.house: host.troops[it.house] - it.troops for it in losses},
        "men": host.men | {it.house: host.men[it.house] - it.men for it in losses},
    }
    hosts = state.hosts | {side: host.model_copy(update=left)}
    return state.model_copy(update={"hosts": hosts}), Loss(side=side, houses=losses)
