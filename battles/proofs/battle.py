"""Checking an engagement's proof by playing it again. It stops at the first thing that differs."""

from collections import Counter
from collections.abc import Iterable

from battles.dice.derived import DerivedDice, commitment_to
from battles.dice.listed import ListedDice
from battles.dice.replayed import ShownDice, by_address
from battles.dice.seals import seal_of_order
from battles.dice.source import Address, Dice
from battles.proofs.checks import about_the_dice, compare, differs, parsed
from battles.proofs.format import Phase, Proof, ProvenTurn
from battles.rules import siege
from battles.rules.coin import flip_gods_coin, who_flips
from battles.rules.contests import single_combat
from battles.rules.engine import orders_in_force, play_turn
from battles.rules.roster import losses_by_force
from battles.rules.sides import SIDES
from battles.rules.state import State, start
from warroom.words import counted

# Endings that a captain, staff or the clock brings about between turns, and no die.
_CHOSEN_ENDINGS = ("surrender", "retreat", "deserted", "hunger")


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    dice = _dice_of(proof)
    for phase in proof.phases:
        compare("The house rules of a tally", proof.rulings, phase.tally.rulings)
    if proof.kind == "duel":
        compare("The single combat", single_combat(proof.rulings, dice), proof.contest)
        ends = []
    elif proof.kind in ("breach", "raid"):
        ends = [_replay_blow(proof, dice)]
    else:
        ends = _replay_battle(proof, dice)
    _compare_posted(proof, ends)
    return _summary(proof)


def _dice_of(proof: Proof) -> Dice:
    if proof.typed_dice:
        rolled = [die for turn in proof.turns for die in turn.dice]
        rolled += [die for part in (proof.contest, proof.blow) if part for die in part.dice]
        flips = [flip for fate in proof.fates for flip in fate.flips]
        return ListedDice(rolled, ["heads" if flip == "heads" else "tails" for flip in flips])
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    if len(proof.retired_secrets) >= proof.revision:
        raise differs(f"Revision {proof.revision} has more earlier secrets than corrections.")
    shown: dict[Address, int] = {}
    for retired in proof.retired_secrets:
        compare(
            "The commitment to an earlier secret", commitment_to(retired.secret), retired.commitment
        )
        derived = DerivedDice(retired.secret, proof.phrases)
        for address, face in by_address(retired.dice).items():
            faces = 2 if address.purpose == "coin" else proof.rulings.die_faces
            compare(
                f"A die shown before a correction, at {list(address)}",
                derived.roll(address, faces),
                face,
            )
            shown.setdefault(address, face)
    return ShownDice(shown, DerivedDice(proof.secret, proof.phrases))


def _replay_battle(proof: Proof, dice: Dice) -> list[tuple[Phase, State]]:
    for order in proof.orders:
        seal = seal_of_order(order.side, order.from_turn, order.retreat_at, order.salt)
        compare(f"The commitment to the {order.side}'s order", seal, order.commitment)
    if not proof.phases or proof.ending is None:
        raise differs("The proof has no tally, or no ending.")
    orders = [(order.side, order.from_turn, order.retreat_at) for order in proof.orders]
    ends: list[tuple[Phase, State]] = []
    fought, played = [], 0
    for phase, following in zip(proof.phases, (*proof.phases[1:], None), strict=True):
        compare("The kind of a tally", proof.kind, phase.tally.kind)
        compare("The first turn of a tally", played + 1, phase.first_turn)
        state = start(phase.tally, turns_played=played)
        for turn in proof.turns[played : following.first_turn - 1 if following else None]:
            if state.ending:
                raise differs(f"The battle was over after turn {played}, but the proof goes on.")
            played += 1
            state, record = play_turn(phase.tally, state, dice, orders_in_force(orders, played))
            _compare_turn(
                played, ProvenTurn.model_validate({**record.summary(), "record": record}), turn
            )
        if following and state.ending:
            raise differs(f"The battle was over after turn {played}, but has another tally.")
        fought += [phase.tally] * (played >= phase.first_turn)
        ends.append((phase, state))

    if state.ending or proof.ending.how not in _CHOSEN_ENDINGS:
        compare("The ending", state.ending, proof.ending)
    fates = flip_gods_coin(who_flips(fought, proof.ending.result), proof.rulings, dice)
    compare("Who faced the God's Coin", [it.name for it in fates], [it.name for it in proof.fates])
    for derived, claimed in zip(fates, proof.fates, strict=True):
        compare(f"The God's Coin of {derived.name}", derived, claimed)
    return ends


def _compare_turn(number: int, derived: ProvenTurn, claimed: ProvenTurn) -> None:
    for name in ("number", "dice", "first", "scores", "winner", "standing"):
        compare(f"Turn {number}, {name}", getattr(derived, name), getattr(claimed, name))
    for name, value in derived.record:
        compare(f"Turn {number}, {name}", value, getattr(claimed.record, name))


def _replay_blow(proof: Proof, dice: Dice) -> tuple[Phase, State]:
    if len(proof.phases) != 1 or proof.called_by is None:
        raise differs("An assault or a raid has one tally, and one side that called it.")
    phase = proof.phases[0]
    if proof.kind == "breach" and proof.wall:
        state, blow = siege.assault(phase.tally, proof.wall, dice)
    else:
        state, blow = siege.raid(phase.tally, proof.called_by, dice)
    claimed = proof.blow.model_dump(mode="json") if proof.blow else None
    compare(f"The {proof.kind}", blow.model_dump(mode="json"), claimed)
    return phase, state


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
    ]
    if proof.revision > 1:
        lines.append(f"It is revision {proof.revision}: staff corrected it, knowing the dice.")
    return lines
