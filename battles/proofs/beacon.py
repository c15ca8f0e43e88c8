"""What any proof says of the beacon, and checking it with no network."""

from typing import Self

from pydantic import Field, model_validator

from battles.dice.beacon import LAST_ROUND, is_signature_of, round_in_words
from battles.proofs.checks import differs
from warroom.core.values import Value


class ProvenRound(Value):
    """With neither a signature nor a reason, it was over before any die was rolled."""

    round: int = Field(strict=True, ge=1, le=LAST_ROUND)
    signature: str | None = Field(min_length=96, max_length=96)
    skipped_because: str | None = Field(min_length=1, max_length=300)

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.signature and self.skipped_because:
            raise ValueError("a round that was skipped has no signature")
        return self

    @property
    def for_the_dice(self) -> str | None:
        """As `DerivedDice` takes it."""
        return "" if self.skipped_because else self.signature

    @property
    def in_words(self) -> str:
        named = round_in_words(self.round)
        if self.skipped_because:
            return f"Staff went on without {named}. The reason given: “{self.skipped_because}”"
        if self.signature:
            return f"The dice use {named}."
        return f"The site named {named}, and has rolled no die with it."


class BeaconProof(Value):
    """A proof with no beacon leaves the key out, so its digest is as it always was."""

    beacon: ProvenRound | None = Field(None, exclude_if=lambda it: it is None)

    def checked_signature(self) -> str | None:
        if self.beacon is None:
            return ""
        if self.beacon.signature and not is_signature_of(self.beacon.round, self.beacon.signature):
            raise differs(f"The beacon never gave that signature for round {self.beacon.round}.")
        return self.beacon.for_the_dice

    def about_the_beacon(self) -> list[str]:
        if self.beacon is None:
            return []
        unchosen = (
            "Its signature is genuine. If the round was named before then, nobody chose them."
        )
        return [self.beacon.in_words + f" {unchosen}" * bool(self.beacon.signature)]
