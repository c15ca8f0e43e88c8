"""Where a battle stands and has stood, as far as one viewer may know."""

from collections.abc import Iterator
from functools import cached_property

from battles import access
from battles.dice.listed import ListedDice
from battles.models import Engagement, Order
from battles.odds.outlook import Outlook
from battles.odds.reckoning import Position, reckon
from battles.rules.orders import in_force
from battles.rules.records import Roll, TurnRecord
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.selectors.boards import Board
from warroom.accounts.viewer import Viewer


class Positions:
    def __init__(self, battle: Engagement, viewer: Viewer, patience: float | None = None) -> None:
        self.battle, self.board, self.patience = battle, Board(battle, viewer), patience
        self.sides_seen = access.sides_with_visible_secrets(viewer, battle.topic)

    @property
    def is_decided(self) -> bool:
        return not self.battle.is_open or self.board.state.ending is not None

    @cached_property
    def headline(self) -> Position:
        """The present; or, once the battle is decided, how it began."""
        if self.is_decided:
            return next(self.past(), None) or self._position(self.board.tally, self.board.opening)
        return self._position(self.board.tally, self.board.state, self.battle.opening_roll)

    @property
    def opening(self) -> State:
        """Where the headline's tally began."""
        return self.headline.state if self.is_decided else self.board.opening

    def past(self) -> Iterator[Position]:
        """As each turn began. A turn's record has no state, so its dice are played again."""
        rules, state = self.battle.rules, self.board.opening
        last: TurnRecord | None = None
        for turn in self.board.turns:
            tally = turn.tally_version.tally
            if turn.number == turn.tally_version.first_turn:
                state = rules.resume(tally, last)
            yield self._position(tally, state)
            state, last = rules.play_turn(tally, state, ListedDice(turn.record.dice), {})

    def outlook(self, position: Position) -> Outlook:
        return reckon(position, scope=f"engagement {self.battle.pk}", patience=self.patience)

    def _position(self, tally: Tally, state: State, opening_roll: Roll | None = None) -> Position:
        orders = in_force(self._orders_seen, state.turns_played + 1)
        return Position.under(self.battle.rules, tally, state, orders, opening_roll)

    @cached_property
    def _orders_seen(self) -> list[Order]:
        return list(self.battle.orders.filter(side__in=self.sides_seen))
