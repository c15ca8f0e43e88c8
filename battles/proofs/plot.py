"""A plot's seal, its proof, and checking one. See docs/plots.md."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field, StrictInt

from battles.dice.derived import DerivedDice, commitment_to
from battles.proofs.beacon import BeaconProof
from battles.proofs.checks import about_the_dice, compare, differs, digest_of, parsed
from battles.proofs.verifier import CHECKS
from battles.rules.plots import MAX_STEPS, Plan
from battles.rules.rolls.rolling import Rolled
from warroom.core.words import counted

FORMAT = "warroom-plot-1"


class Proof(BeaconProof):
    format: Literal["warroom-plot-1"]
    number: StrictInt  # on the public list
    seal: str
    salt: str
    commitment: str
    secret: str
    phrases: tuple[str, str]  # the plotter's, then staff's
    plan: Plan
    rolls: tuple[Rolled, ...] = Field(max_length=MAX_STEPS)
    ending: Literal["played", "called_off"]


def seal_of(number: int, plan: Plan, commitment: str, phrases: Sequence[str], salt: str) -> str:
    """Without the salt, a victim could try likely plots until one matched."""
    return digest_of([FORMAT, number, plan.model_dump(mode="json"), commitment, phrases, salt])


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    plan, rolls = proof.plan, proof.rolls
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    sealed = seal_of(proof.number, plan, proof.commitment, proof.phrases, proof.salt)
    compare("The seal on the steps", sealed, proof.seal)
    dice = DerivedDice(proof.secret, proof.phrases, proof.checked_signature())
    for number, claimed in enumerate(rolls, 1):
        if plan.is_over_after(rolls[: number - 1]):
            raise differs(f"The plot was over after step {number - 1}, but the proof goes on.")
        derived = plan.roll_step(number, dice).model_dump(mode="json")
        for name, value in claimed.model_dump(mode="json").items():
            compare(f"Step {number}, {name}", derived[name], value)
    compare("The ending", "played" if plan.is_over_after(rolls) else "called_off", proof.ending)
    cut_short = f" It was called off before step {len(rolls) + 1}." * (proof.ending != "played")
    return [
        f"The proof is consistent: with {counted(len(rolls), 'step')} rolled, each outcome is the "
        f"one that the sealed steps give.{cut_short}",
        about_the_dice([proof.commitment]),
        *proof.about_the_beacon(),
        f"The odds were fixed before the dice if seal {proof.number} was published as {sealed}.",
    ]


CHECKS[FORMAT] = check
