"""Rule systems, found by name and version. Whatever plays, proves or foretells a fight asks one.

A released version never changes, since stored proofs are replayed under it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from battles import installed
from battles.dice.source import Dice
from battles.rules import coin, contests, engine, siege, state
from battles.rules.bonuses import bonuses_for
from battles.rules.engine import StandingOrders
from battles.rules.losses import unit_and_fodder
from battles.rules.records import Bonus, Contest, Fate, Roll, TurnRecord
from battles.rules.sides import Result, Side
from battles.rules.siege import Blow, Wall
from battles.rules.state import State
from battles.rules.tally import Tally
from warroom.core.errors import Refusal
from warroom.core.registry import Registry
from warroom.core.rulings import Rulings

# The odds are imported when they are asked for, so that checking a proof does not load numpy.
if TYPE_CHECKING:
    from battles.rules.odds import Odds


class RuleSystem:
    """It plays as the battle guide does. A system overrides only what it does differently."""

    name: ClassVar[str]
    version: ClassVar[int]
    has_morale: ClassVar[bool] = False  # in its states and records, and so in its orders
    for_fewer_turns: ClassVar[str] = "a larger unit"  # advice, when a battle runs too long

    def __repr__(self) -> str:
        return _key(self.name, self.version)

    def start(self, tally: Tally, turns_played: int = 0) -> State:
        return state.start(tally, turns_played=turns_played)

    def resume(self, tally: Tally, last: TurnRecord | None) -> State:
        """Under a tally that was drawn after the turn `last`, or before any."""
        return self.start(tally, last.number if last else 0)

    def bonuses(self, tally: Tally, before: State, side: Side) -> tuple[Bonus, ...]:
        return bonuses_for(tally, before, side)

    def figures(self, tally: Tally, before: State) -> dict[str, int]:
        """What a tally shows of the next turn, besides the bonuses."""
        return dict(zip(("unit", "fodder"), unit_and_fodder(tally, before), strict=True))

    def roll(self, tally: Tally, before: State, dice: Dice, side: Side) -> Roll:
        """One side's first roll of the next turn, which is shown before the other's."""
        return engine.clash_roll(tally, before, dice, side, bonuses=self.bonuses)

    def play_turn(
        self, tally: Tally, before: State, dice: Dice, orders: StandingOrders
    ) -> tuple[State, TurnRecord]:
        return engine.play_turn(tally, before, dice, orders, bonuses=self.bonuses)

    def who_flips(self, fought_under: Sequence[Tally], result: Result) -> list[tuple[Side, str]]:
        return coin.who_flips(fought_under, result)

    def fates(self, fought_under: Sequence[Tally], result: Result, dice: Dice) -> tuple[Fate, ...]:
        flippers = self.who_flips(fought_under, result)
        return coin.flip_gods_coin(flippers, fought_under[0].rulings, dice) if flippers else ()

    def single_combat(self, rulings: Rulings, dice: Dice) -> Contest:
        return contests.single_combat(rulings, dice)

    def breach(self, wall: Wall, rulings: Rulings, dice: Dice) -> Contest:
        return siege.breach(wall, rulings, dice)

    def breach_odds(self, wall: Wall, rulings: Rulings) -> "Odds":
        """Override it with `breach`."""
        from battles.rules.odds import breach_odds

        return breach_odds(wall, rulings)

    def assault(self, tally: Tally, wall: Wall, dice: Dice) -> tuple[State, Blow]:
        return siege.assault(tally, wall, dice, breach=self.breach)

    def raid(self, tally: Tally, side: Side, dice: Dice) -> tuple[State, Blow]:
        return siege.raid(tally, side, dice)

    def odds(
        self, tally: Tally, before: State, orders: StandingOrders, opening_roll: Roll | None = None
    ) -> "Odds":
        """From sample battles, which is right for any rules. Override it to be exact."""
        from battles.rules.odds.sampling import sampled_odds

        return sampled_odds(
            lambda now, dice: self.play_turn(tally, now, dice, orders)[0], before, opening_roll
        )


class Attrition(RuleSystem):
    """The guide's rules, as first released."""

    name, version = "attrition", engine.RULES_VERSION

    def odds(
        self, tally: Tally, before: State, orders: StandingOrders, opening_roll: Roll | None = None
    ) -> "Odds":
        from battles.rules.odds import battle_odds

        if type(self) is not Attrition:  # the exact odds know only this version's bonuses
            return super().odds(tally, before, orders, opening_roll)
        return battle_odds(tally, before, orders, opening_roll)


def _key(name: str, version: int) -> str:
    return f"{name} {version}"


def register(system: RuleSystem) -> None:
    SYSTEMS[repr(system)] = system


def rules_for(name: str, version: int | None = None) -> RuleSystem:
    """With no version, the latest."""
    found = [it for it in SYSTEMS.values() if it.name == name and version in (None, it.version)]
    if not found:
        asked = name if version is None else _key(name, version)
        message = f"There are no rules called “{asked:.60}”. There are: {', '.join(SYSTEMS)}."
        raise Refusal("unknown_rules", message)
    return max(found, key=lambda it: it.version)


SYSTEMS: Registry[RuleSystem] = Registry(installed.RULE_SYSTEMS)
GUIDE = Attrition()
register(GUIDE)
