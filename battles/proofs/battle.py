"""Checking an engagement's proof: its dice, its kind's replay, and the losses that were posted."""

from collections import Counter
from collections.abc import Iterable

from battles.dice.derived import DerivedDice, commitment_to
from battles.dice.listed import ListedDice
from battles.dice.replayed import ShownDice, by_address
from battles.dice.source import Address, Dice
from battles.proofs.checks import about_the_dice, compare, differs, parsed
from battles.proofs.format import Phase, Proof
from battles.proofs.replays import REPLAYS
from battles.rules.roster import losses_by_force
from battles.rules.sides import SIDES
from battles.rules.state import State
from warroom.core.errors import Refusal
from warroom.core.words import counted


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    if proof.kind not in REPLAYS:
        message = f"The proof is incomplete or damaged. kind: must be one of {', '.join(REPLAYS)}."
        raise Refusal("not_a_proof", message)
    dice = _dice_of(proof)
    for phase in proof.phases:
        compare("The house rules of a tally", proof.rulings, phase.tally.rulings)
    _compare_posted(proof, REPLAYS[proof.kind](proof, dice))
    return _summary(proof)


def _dice_of(proof: Proof) -> Dice:
    if proof.typed_dice:
        compare("The beacon of dice that were typed in", None, proof.beacon)
        rolled = [die for turn in proof.turns for die in turn.dice]
        rolled += [die for part in (proof.contest, proof.blow) if part for die in part.dice]
        flips = [flip for fate in proof.fates for flip in fate.flips]
        return ListedDice(rolled, ["heads" if flip == "heads" else "tails" for flip in flips])
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    if len(proof.retired_secrets) >= proof.revision:
        raise differs(f"Revision {proof.revision} has more earlier secrets than corrections.")
    signature, shown = proof.checked_signature(), dict[Address, int]()
    for retired in proof.retired_secrets:
        compare(
            "The commitment to an earlier secret", commitment_to(retired.secret), retired.commitment
        )
        derived = DerivedDice(retired.secret, proof.phrases, signature)
        for address, face in by_address(retired.dice).items():
            faces = 2 if address.purpose == "coin" else proof.rulings.die_faces
            compare(
                f"A die shown before a correction, at {list(address)}",
                derived.roll(address, faces),
                face,
            )
            shown.setdefault(address, face)
    return ShownDice(shown, DerivedDice(proof.secret, proof.phrases, signature))


def _compare_posted(proof: Proof, ends: Iterable[tuple[Phase, State]]) -> None:
    due: Counter[tuple[int, str]] = Counter()
    names: dict[int, str] = {}
    for phase, state in ends:
        for side in SIDES:
            lines = phase.roster.sides[side].forces if side in phase.roster.sides else ()
            names |= {line.force_id: line.force for line in lines}
            for contingent in phase.tally.host(side).forces:
                own = [line for line in lines if line.fights_under == contingent.house]
                totals = sum(line.men for line in own), sum(line.ships for line in own)
                compare(
                    f"The men and ships of {contingent.house}",
                    totals,
                    (contingent.men, contingent.ships),
                )
            losses = losses_by_force(phase.tally, phase.roster, state, side)
            due.update({(pk, "men"): -count for pk, count in losses.men.items()})
            due.update({(pk, "ships"): -count for pk, count in losses.ships.items()})
    posted: Counter[tuple[int, str]] = Counter()
    for loss in proof.posted:
        posted[loss.force_id, loss.resource] += loss.change
    for pk, resource in sorted(due.keys() | posted.keys()):
        what = f"The {resource} posted for {names.get(pk, f'force {pk}')}"
        compare(what, due[pk, resource], posted[pk, resource])


def _summary(proof: Proof) -> list[str]:
    turns = f"its {counted(len(proof.turns), 'turn')}" if proof.turns else "its rolls"
    commitments = [*(it.commitment for it in proof.retired_secrets), proof.commitment]
    lines = [
        f"The proof is consistent: {turns} and the losses posted follow from the rules.",
        about_the_dice([] if proof.typed_dice else commitments),
        *proof.about_the_beacon(),
    ]
    if proof.revision > 1:
        lines.append(f"It is revision {proof.revision}: staff corrected it, knowing the dice.")
    return lines
