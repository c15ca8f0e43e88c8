"""The Houses that could leave a battle and let the rest of their side fight on."""

from dataclasses import dataclass

from battles.access import sides_held
from battles.models import Engagement
from battles.rules.sides import SIDES, Side
from ledgers.access import may_command
from ledgers.models import Force, House
from warroom.accounts.viewer import Viewer


@dataclass(frozen=True)
class Ally:
    side: Side
    house: House
    forces: list[Force]  # at sea its fleets, which take their passengers with them
    standing: int
    withdraw_at: int | None  # a secret: see `allies_ordered_by`


def allies_in(battle: Engagement) -> list[Ally]:
    """A besieged garrison has nowhere to go, so its House is never one."""
    if not (battle.state_data and battle.is_open):
        return []
    drawn, state, topic = battle.tally_version, battle.state, battle.topic
    if not drawn.allied_sides or battle.nature.is_skirmish:
        return []
    engaged = battle.forces.filter(aboard=None).select_related("house").in_bulk()
    orders = dict(battle.ally_orders.values_list("house", "withdraw_at"))
    allies = []
    for side in SIDES:
        for name, standing in state.hosts[side].troops.items():
            lines = (it for it in drawn.roster.sides[side].forces if it.house == name)
            forces = [engaged[it.force_id] for it in lines if it.force_id in engaged]
            is_besieged = topic.castle and topic.castle.garrison in forces
            if side in drawn.allied_sides and forces and not is_besieged:
                house = forces[0].house
                allies.append(Ally(side, house, forces, standing, orders.get(house.pk)))
    return allies


def allies_ordered_by(viewer: Viewer, battle: Engagement) -> list[Ally]:
    """Those whose order the viewer may read and give. Staff with a side get only their own."""
    if viewer.member is None or not (allies := allies_in(battle)):
        return []
    if viewer.is_staff and sides_held(viewer.member, battle.topic):
        return [it for it in allies if all(viewer.member in f.commanded_by() for f in it.forces)]
    return [it for it in allies if all(may_command(viewer, force) for force in it.forces)]
