"""An ally's order to withdraw its own men at a number."""

from battles.models import Engagement
from battles.selectors.allies import Ally, allies_in, allies_ordered_by
from battles.services.chronicle import log_staff
from battles.services.engagements import require_open_battle, turn_to_order
from battles.services.reshaping import pull_out
from ledgers.models import House
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def set_ally_order(
    *, actor: Member, battle: Engagement, turn: int, house: House, withdraw_at: int | None
) -> None:
    """Nothing goes on the topic's record, for the House's own captain is not to know."""
    require_open_battle(battle)
    own = {ally.house: ally for ally in allies_ordered_by(Viewer(actor), battle)}
    if house not in own:
        message = f"{house} is not an ally in this battle whose men are yours to withdraw."
        raise Refusal("not_an_ally", message, field="house")
    turn_to_order(battle, own[house].side, turn)
    battle.ally_orders.filter(house=house).delete()
    if withdraw_at:
        battle.ally_orders.create(house=house, withdraw_at=withdraw_at)
    if actor not in own[house].forces[0].commanded_by():
        log_staff(battle.topic, actor, f"Gave sealed orders for {house}")


def withdraw_those_who_said_to(battle: Engagement) -> None:
    """After a turn. All who are due go at once, so that the tally is drawn up only once."""
    if not battle.ally_orders.exists():
        return
    leaving = [it for it in allies_in(battle) if 0 < it.standing <= (it.withdraw_at or 0)]
    if not leaving:
        return
    battle.ally_orders.filter(house__in=[ally.house for ally in leaving]).delete()
    forces = [force for ally in leaving for force in ally.forces]
    try:
        with write_lock():
            pull_out(battle, battle.next_turn, forces, None, "on a standing order")
    except Refusal as refusal:
        refusal.raise_if_temporary()
        reread(battle)
        _tell(battle, leaving, f"could not withdraw. {refusal.message}")
    else:
        _tell(battle, leaving, "has withdrawn on your standing order.")


def _tell(battle: Engagement, allies: list[Ally], news: str) -> None:
    for ally in allies:
        holders = [member for force in ally.forces for member in force.commanded_by()]
        notify(holders, f"{battle.topic}: {ally.house} {news}", battle.get_absolute_url())
