"""Who a battle's next turn waits for: a captain, or only the clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from battles.models import Engagement, Instructions
from battles.rules.engine import rolls_first
from battles.rules.sides import SIDES, Side, enemy_of


class Pace:
    """The site never shows one side's roll by itself, which would stop the other from retreating.

    It plays a turn whole, once both sides are ready for it.
    """

    def __init__(self, battle: Engagement, given: Iterable[Instructions] | None = None) -> None:
        self.battle = battle
        found = {it.on: it for it in (battle.instructions.all() if given is None else given)}
        self.of = {it: found.get(it) or Instructions(engagement=battle, side=it) for it in SIDES}

    @property
    def asked(self) -> list[Side]:
        """Those whose captains must say whether they fight on."""
        return [side for side in SIDES if self.of[side].asked_because]

    @property
    def to_roll(self) -> Side | None:
        """Whose captain must press Roll next, if either must."""
        first = rolls_first(self.battle.next_turn)
        return next((side for side in (first, enemy_of(first)) if not self.is_ready(side)), None)

    def is_ready(self, side: Side) -> bool:
        has_rolled = self.battle.opening_roll_data and side != self.battle.to_roll
        has_pressed = self.of[side].ready_for_turn == self.battle.next_turn
        return bool(has_rolled or has_pressed or self.site_rolls_for(side))

    def site_rolls_for(self, side: Side) -> bool:
        return self.of[side].rolls_for_me and not self.battle.typed_dice

    @property
    def plays_itself(self) -> bool:
        is_fighting = self.battle.stage == Engagement.Stage.FIGHTING
        return is_fighting and not self.asked and self.to_roll is None

    @property
    def pause_ends_at(self) -> datetime | None:
        """The longer pause, after the last turn. None if nothing holds the next one back."""
        pause = max(it.pause or timedelta() for it in self.of.values())
        if not pause or self.battle.opening_roll_data:
            return None
        last = self.battle.turns.values_list("at", flat=True).last()
        return last + pause if last else None

    def is_due(self, now: datetime) -> bool:
        return self.plays_itself and (self.pause_ends_at or now) <= now
