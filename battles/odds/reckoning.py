"""Calls the calculation: once for each position, and outside the web process."""

import hashlib
from dataclasses import dataclass, field
from functools import partial
from typing import Self, cast

from django.core.cache.backends.locmem import LocMemCache

from battles.odds.outlook import Outlook
from battles.rules.orders import Orders
from battles.rules.records import Roll
from battles.rules.sides import Side
from battles.rules.state import State
from battles.rules.systems import GUIDE, RuleSystem
from battles.rules.tally import Tally
from warroom.web.heavy import lanes

SANDBOX = "sandbox"  # the scope of battles that anyone may make up

# Not the site's cache, where a flood of battles would push out the limits on signing in.
known = LocMemCache("odds", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2_000}})


@dataclass(frozen=True)
class Position:
    """Everything that the odds depend on."""

    tally: Tally
    state: State
    retreat_at: dict[Side, int] = field(default_factory=dict)
    opening_roll: Roll | None = None
    rules: RuleSystem = GUIDE
    retreat_at_morale: dict[Side, int] = field(default_factory=dict)

    @classmethod
    def under(
        cls,
        rules: RuleSystem,
        tally: Tally,
        state: State,
        orders: Orders,
        opening_roll: Roll | None = None,
    ) -> Self:
        return cls(tally, state, orders.at_troops, opening_roll, rules, orders.at_morale)

    @property
    def orders(self) -> Orders:
        return Orders(self.retreat_at, self.retreat_at_morale)


def reckon(position: Position, *, scope: str, patience: float | None = None) -> Outlook:
    """`scope` keeps battles apart, or a quick answer would confirm a guess at a sealed order."""
    if scope == SANDBOX:
        try:
            return lanes.CHECKS.run(partial(reckon_made_up, position))
        except lanes.Busy as busy:
            busy.code = "odds_busy"  # which the API has promised for any odds
            raise
    key = _key(scope, position)
    outlook: Outlook | None = known.get(key)
    work, keep = partial(_calculate, position), partial(known.set, key)
    return outlook or lanes.ODDS.run_once(key, work, keep, patience)


def reckon_made_up(position: Position) -> Outlook:
    """For work that is in its lane already."""
    outlook = known.get_or_set(_key(SANDBOX, position), partial(_calculate, position))
    return cast(Outlook, outlook)


def _key(scope: str, position: Position) -> str:
    return hashlib.sha256(repr((scope, position)).encode()).hexdigest()


def _calculate(position: Position) -> Outlook:
    odds = position.rules.odds(
        position.tally, position.state, position.orders, position.opening_roll
    )
    return Outlook.of(odds, position.state.standing)
