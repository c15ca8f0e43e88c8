"""A free roll's proof, and checking one. See docs/rolls.md."""

from typing import Annotated, Final, Literal

from pydantic import Field, StrictInt

from battles.dice.derived import DerivedDice, commitment_to
from battles.proofs.beacon import BeaconProof
from battles.proofs.checks import about_the_dice, compare, differs, parsed
from battles.proofs.verifier import CHECKS
from battles.rules.rolls.lines import MAX_LINES
from battles.rules.rolls.notation import MAX_DICE, Roll, read_roll
from battles.rules.rolls.rolling import Rolled, make_roll
from battles.rules.rolls.tables import Row, Rows
from warroom.core.errors import Refusal
from warroom.core.values import Value

FORMAT: Final = "warroom-roll-1"

Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class ProvenCharacter(Value):
    name: str
    skill: str  # its name, or empty
    adds: StrictInt = Field(ge=-(10**9), le=10**9)


class ProvenTable(Value):
    name: str
    rows: Rows


class ProvenHandful(Value):
    notation: str
    dice: tuple[StrictInt, ...] = Field(max_length=MAX_DICE)
    dropped: tuple[StrictInt, ...] = Field(max_length=MAX_DICE)


class Proof(BeaconProof):
    format: Literal["warroom-roll-1"]
    member: str
    hidden_topic: StrictInt | None  # whose series it is numbered in
    number: StrictInt = Field(ge=1)
    line: StrictInt = Field(ge=1, le=MAX_LINES)
    lines: StrictInt = Field(ge=1, le=MAX_LINES)

    commitment: Hash
    secret: str
    phrase: str | None  # None where it was a post, or staff have struck it out
    phrase_digest: Hash
    next_commitment: Hash

    expression: str
    label: str
    character: ProvenCharacter | None
    table: ProvenTable | None
    digest_before_striking: Hash | None

    handfuls: tuple[ProvenHandful, ...] = Field(max_length=MAX_DICE)
    total: StrictInt
    outcome: str | None


def derive(
    roll: Roll,
    *,
    secret: str,
    phrase_digest: str,
    member: str,
    number: int,
    skill: int = 0,
    table: tuple[Row, ...] = (),
    signature: str | None = "",
) -> Rolled:
    """The dice mix in the phrase's digest, so that its words can be struck out later."""
    dice = DerivedDice(secret, (phrase_digest,), signature)
    return make_roll(roll, dice, number=number, subject=member, skill=skill, table=table)


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    if proof.phrase is not None:
        compare("The phrase's digest", commitment_to(proof.phrase), proof.phrase_digest)
    if proof.line > min(proof.lines, proof.number):
        raise differs(f"Roll {proof.number} cannot be line {proof.line} of {proof.lines}.")
    rolled = derive(
        _expression(proof),
        secret=proof.secret,
        phrase_digest=proof.phrase_digest,
        member=proof.member,
        number=proof.number,
        skill=proof.character.adds if proof.character else 0,
        table=proof.table.rows if proof.table else (),
        signature=proof.checked_signature(),
    )
    derived, claimed = rolled.model_dump(mode="json"), proof.model_dump(mode="json")
    for name, what in (("handfuls", "dice"), ("total", "total"), ("outcome", "outcome")):
        compare(f"The {what}", derived[name], claimed[name])
    return _findings(proof)


def _expression(proof: Proof) -> Roll:
    try:
        roll = read_roll(proof.expression)
    except Refusal as refusal:
        raise differs(f"Its expression cannot be rolled. {refusal.message}") from None
    compare("The expression", roll.expression, proof.expression)
    return roll


def _findings(proof: Proof) -> list[str]:
    within = f" in topic {proof.hidden_topic}" if proof.hidden_topic else ""
    found = [
        f"The proof is consistent: {proof.member}'s roll {proof.number}{within}, "
        f"{proof.expression}, comes to {proof.total:,}.",
        about_the_dice([proof.commitment]),
        *proof.about_the_beacon(),
    ]
    if (who := proof.character) and (who.skill or who.adds):
        found.append(f"It takes as given that {who.name} adds {who.adds:+} for {who.skill}.")
    if proof.table:
        found.append(f"On the table {proof.table.name}, that gives: {proof.outcome}")
    if proof.digest_before_striking:
        found.append(f"Staff struck out its words. Its digest was {proof.digest_before_striking}.")
    if proof.line < proof.lines:
        return [*found, f"It shares its secret with roll {proof.number + 1}, made with it."]
    return [*found, f"The member's next roll must have the commitment {proof.next_commitment}."]


CHECKS[FORMAT] = check
