"""The orders in force in a battle, as far as one viewer may know them."""

from dataclasses import dataclass

from battles.access import sides_with_visible_secrets
from battles.models import Engagement
from battles.rules.sides import Side
from battles.selectors.allies import allies_ordered_by
from battles.selectors.pace import Pace
from battles.selectors.waiting import standing_orders
from warroom.accounts.viewer import Viewer


@dataclass(frozen=True)
class SealedOrders:
    side: Side
    is_skirmish: bool
    retreat_at: int | None
    ask_at: int | None
    ask_at_chance: int | None
    ask_if_dragon_falls: bool
    asked_because: str
    withdraw_at: dict[str, int]  # by the name of each ally that is the viewer's own
    retreat_at_morale: int | None = None

    @property
    def in_words(self) -> list[str]:
        leave = "break off" if self.is_skirmish else "retreat"
        said = {
            f"{leave} at {self.retreat_at or 0:,} or fewer": self.retreat_at,
            f"{leave} at a morale of {self.retreat_at_morale} or less": self.retreat_at_morale,
            f"stop and ask at {self.ask_at or 0:,} or fewer": self.ask_at,
            f"stop and ask at a chance of {self.ask_at_chance}%": self.ask_at_chance,
            "stop and ask when a dragon falls": self.ask_if_dragon_falls,
        }
        allies = (f"{it} withdraws at {at:,} or fewer" for it, at in self.withdraw_at.items())
        return [*(words for words, is_given in said.items() if is_given), *allies]


def sealed_orders(viewer: Viewer, battle: Engagement) -> list[SealedOrders]:
    if not (battle.state_data and battle.is_open):
        return []
    sides = sides_with_visible_secrets(viewer, battle.topic)
    if not sides:
        return []
    given, retreats, allies = (
        Pace(battle).of,
        standing_orders(battle),
        allies_ordered_by(viewer, battle),
    )
    return [
        SealedOrders(
            side=side,
            is_skirmish=battle.nature.is_skirmish,
            retreat_at=retreats.get(side),
            retreat_at_morale=retreats.at_morale.get(side),
            ask_at=given[side].ask_at,
            ask_at_chance=given[side].ask_at_chance,
            ask_if_dragon_falls=given[side].ask_if_dragon_falls,
            asked_because=given[side].asked_because,
            withdraw_at={
                it.house.name: it.withdraw_at for it in allies if it.side == side and it.withdraw_at
            },
        )
        for side in sides
    ]
