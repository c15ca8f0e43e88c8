"""A proof: one JSON object with all that is needed to check an engagement. See docs/dice.md."""

from typing import Literal, Self

from pydantic import Field, JsonValue, StrictBool, StrictInt, model_validator

from battles.dice.replayed import ShownDie
from battles.proofs.beacon import BeaconProof
from battles.rules.limits import MAX_CORRECTIONS, MAX_ORDERS_A_SIDE, MAX_PHASES, MAX_TURNS
from battles.rules.records import Contest, Fate, TurnRecord
from battles.rules.roster import Roster
from battles.rules.sides import Ending, Side
from battles.rules.siege import Blow, Wall
from battles.rules.systems import GUIDE, RuleSystem, rules_for
from battles.rules.tally import Tally
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings
from warroom.core.values import Value

FORMAT = "warroom-proof-1"


class RetiredSecret(Value):
    """A secret that was already out when a correction came, and the dice that it had shown."""

    commitment: str
    secret: str
    dice: tuple[ShownDie, ...]


class Phase(Value):
    first_turn: int = Field(strict=True, ge=1, le=MAX_TURNS + 1)
    tally: Tally
    roster: Roster


class SealedOrder(Value):
    side: Side
    from_turn: StrictInt
    retreat_at: StrictInt | None
    retreat_at_morale: StrictInt | None = Field(None, exclude_if=lambda it: it is None)
    salt: str
    commitment: str

    @property
    def on(self) -> Side:
        return self.side


class ProvenTurn(Value):
    number: StrictInt
    first: Side
    scores: dict[Side, StrictInt]
    winner: Side
    morale: dict[Side, StrictInt] | None = Field(None, exclude_if=lambda it: it is None)
    standing: dict[Side, StrictInt]
    dice: list[StrictInt]
    record: TurnRecord


class PostedLoss(Value):
    force_id: StrictInt
    resource: Literal["men", "ships"]
    change: StrictInt


class Proof(BeaconProof):
    format: Literal["warroom-proof-1"]
    rules_system: str = GUIDE.name  # left out for the guide's
    rules_version: StrictInt
    topic: StrictInt
    title: str
    engagement: StrictInt
    revision: StrictInt
    kind: str
    rulings: Rulings

    typed_dice: StrictBool
    commitment: str
    secret: str
    phrases: tuple[str, str]
    retired_secrets: tuple[RetiredSecret, ...] = Field(max_length=MAX_CORRECTIONS)

    # None in a duel, and one in an assault or raid.
    phases: tuple[Phase, ...] = Field(max_length=MAX_PHASES, fail_fast=True)
    orders: tuple[SealedOrder, ...] = Field(max_length=2 * MAX_ORDERS_A_SIDE)
    turns: tuple[ProvenTurn, ...] = Field(max_length=MAX_TURNS)
    ending: Ending | None
    fates: tuple[Fate, ...]
    contest: Contest | None
    called_by: Side | None
    wall: Wall | None
    blow: Blow | None
    record: JsonValue = None  # only for a kind that keeps one of its own
    posted: tuple[PostedLoss, ...]

    @property
    def rules(self) -> RuleSystem:
        return rules_for(self.rules_system, self.rules_version)

    @model_validator(mode="after")
    def _has_known_rules(self) -> Self:
        try:
            rules_for(self.rules_system, self.rules_version)
        except Refusal as refusal:
            raise ValueError(f"rules_version: {refusal.message}") from None
        return self
