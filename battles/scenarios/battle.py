"""Scenario files for battles that are fought in turns."""

from time import perf_counter
from typing import Generic, Literal, Self, TypeVar

from pydantic import Field, StrictBool, model_validator

from battles.posts.fights import battle_sections
from battles.posts.styles import PLAIN, Style
from battles.rules.limits import require_room_for_turn
from battles.rules.orders import MAX_MORALE, Orders
from battles.rules.records import Fate, TurnRecord
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.rules.systems import RuleSystem
from battles.rules.tally import (
    MAX_HOUSES,
    BattleKind,
    Contingent,
    Count,
    Host,
    Name,
    Rating,
    Support,
    Tally,
)
from battles.scenarios.base import Played, RuledScenario
from battles.scenarios.odds import report_battle
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings
from warroom.core.values import Value


class Army(Value):
    house: Name
    men: Count
    strength: Rating
    native: StrictBool = False

    def contingent(self, rulings: Rulings) -> Contingent:
        return Contingent(**dict(self))


class Fleet(Value):
    house: Name
    ships: Count
    sea: Rating
    men: Count | None = None
    native: StrictBool = False

    def contingent(self, rulings: Rulings) -> Contingent:
        berths = self.ships * rulings.men_per_ship
        if self.men is not None and self.men > berths:
            raise Refusal(
                "overloaded",
                f"{self.house} has {self.men:,} men aboard, but a ship holds "
                f"{rulings.men_per_ship:,}, so its ships hold {berths:,}.",
            )
        return Contingent(**dict(self) | {"men": berths if self.men is None else self.men})


ForceKind = TypeVar("ForceKind", Army, Fleet)


class ScenarioSide(Support, Generic[ForceKind]):
    forces: tuple[ForceKind, ...] = Field(min_length=1, max_length=MAX_HOUSES)
    retreat_at: Count | None = None
    retreat_at_morale: int | None = Field(None, strict=True, ge=0, le=MAX_MORALE)

    def host(self, rulings: Rulings) -> Host:
        houses: dict[str, Contingent] = {}
        for force in self.forces:
            contingent = force.contingent(rulings)
            earlier = houses.get(force.house)
            houses[force.house] = _together(earlier, contingent) if earlier else contingent
        support = {name: getattr(self, name) for name in Support.model_fields}
        return Host(forces=tuple(houses.values()), **support)


def _together(one: Contingent, other: Contingent) -> Contingent:
    if (one.strength, one.sea, one.native) != (other.strength, other.sea, other.native):
        raise Refusal("house_twice", f"{one.house} is listed twice, with different ratings.")
    return Contingent(**dict(one) | {"men": one.men + other.men, "ships": one.ships + other.ships})


class BattleScenario(RuledScenario, Generic[ForceKind]):
    kind: BattleKind
    homeland: Rating | None = None
    ground: Name | None = None
    attacker: ScenarioSide[ForceKind]
    defender: ScenarioSide[ForceKind]

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        self.rules.start(self.tally())
        for side in () if self.rules.has_morale else self.standing_orders().at_morale:
            raise ValueError(
                f"{side}.retreat_at_morale: This battle is not fought by morale. "
                "Set battle_system to morale in its rulings."
            )
        return self

    def tally(self) -> Tally:
        return Tally(
            kind=self.kind,
            rulings=self.rulings,
            homeland=self.homeland,
            ground=self.ground,
            attacker=self.attacker.host(self.rulings),
            defender=self.defender.host(self.rulings),
        )

    def standing_orders(self) -> Orders:
        sides = dict(zip(SIDES, (self.attacker, self.defender), strict=True))
        return Orders(
            {side: it.retreat_at for side, it in sides.items()},
            {side: it.retreat_at_morale for side, it in sides.items()},
        )

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        rules, tally, dice = self.rules, self.tally(), self.dice_source(secret)
        state, logged = rules.start(tally), 0
        turns: list[TurnRecord] = []
        advice = f"Try {rules.for_fewer_turns}, or fewer scorpions."
        while not state.ending and not dice.exhausted:
            require_room_for_turn(len(turns), logged, advice)
            state, record = rules.play_turn(tally, state, dice, self.standing_orders())
            turns.append(record)
            logged += len(record.model_dump_json())
        fates = rules.fates([tally], state.ending.result, dice) if state.ending else ()
        sections = battle_sections(tally, state, turns, fates, rules)
        return Played.posted(_summary(rules, tally, state, turns, fates), sections, style)

    def foretell(self) -> Played:
        tally, began = self.tally(), perf_counter()
        odds = self.rules.odds(tally, self.rules.start(tally), self.standing_orders())
        return report_battle(self.kind, odds, perf_counter() - began)


class LandScenario(BattleScenario[Army]):
    kind: Literal["field", "archery"]


class NavalScenario(BattleScenario[Fleet]):
    kind: Literal["naval"]


def _summary(
    rules: RuleSystem, tally: Tally, end: State, turns: list[TurnRecord], fates: tuple[Fate, ...]
) -> dict[str, object]:
    ships: dict[Side, dict[str, int]] = {side: end.hosts[side].troops for side in SIDES}
    return {
        "kind": tally.kind,
        **rules.figures(tally, rules.start(tally)),
        "turns": [turn.summary() for turn in turns],
        "result": end.ending.result if end.ending else "unfinished",
        **({"ending": end.ending and end.ending.how} if rules.has_morale else {}),
        "survivors": {side: end.hosts[side].men for side in SIDES},
        **({"ships": ships} if tally.kind == "naval" else {}),
        "dragons_down": [shot.target for turn in turns for shot in turn.shots if shot.downed],
        "dead_commanders": [fate.name for fate in fates if fate.dies],
        "coins": [flip for fate in fates for flip in fate.flips],
    }
