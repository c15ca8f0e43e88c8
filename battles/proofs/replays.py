"""Playing each kind of engagement again from its proof."""

from collections.abc import Callable

from battles import installed
from battles.dice.seals import seal_of_order
from battles.dice.source import Dice
from battles.proofs.champions import ChampionsDuel
from battles.proofs.checks import compare, differs, parsed
from battles.proofs.format import Phase, Proof, ProvenTurn
from battles.rules.orders import in_force
from battles.rules.records import TurnRecord
from battles.rules.sides import Side
from battles.rules.siege import Blow
from battles.rules.state import State
from warroom.core.registry import Registry

Ends = list[tuple[Phase, State]]  # each tally, and how its sides were left
Replay = Callable[[Proof, Dice], Ends]

# Endings that a captain, staff or the clock brings about between turns, and no die.
_CHOSEN_ENDINGS = ("surrender", "retreat", "deserted", "hunger")


def replay_battle(proof: Proof, dice: Dice) -> Ends:
    for order in proof.orders:
        seal = seal_of_order(
            order.side, order.from_turn, order.retreat_at, order.salt, order.retreat_at_morale
        )
        compare(f"The commitment to the {order.side}'s order", seal, order.commitment)
    if not proof.phases or proof.ending is None:
        raise differs("The proof has no tally, or no ending.")
    rules, ends = proof.rules, Ends()
    fought, played = [], 0
    record: TurnRecord | None = None
    for phase, following in zip(proof.phases, (*proof.phases[1:], None), strict=True):
        compare("The kind of a tally", proof.kind, phase.tally.kind)
        compare("The first turn of a tally", played + 1, phase.first_turn)
        state = rules.resume(phase.tally, record)
        for turn in proof.turns[played : following.first_turn - 1 if following else None]:
            if state.ending:
                raise differs(f"The battle was over after turn {played}, but the proof goes on.")
            played += 1
            state, record = rules.play_turn(
                phase.tally, state, dice, in_force(proof.orders, played)
            )
            _compare_turn(
                played, ProvenTurn.model_validate({**record.summary(), "record": record}), turn
            )
        if following and state.ending:
            raise differs(f"The battle was over after turn {played}, but has another tally.")
        fought += [phase.tally] * (played >= phase.first_turn)
        ends.append((phase, state))

    if state.ending or proof.ending.how not in _CHOSEN_ENDINGS:
        compare("The ending", state.ending, proof.ending)
    fates = rules.fates(fought, proof.ending.result, dice)
    compare("Who faced the God's Coin", [it.name for it in fates], [it.name for it in proof.fates])
    for derived, claimed in zip(fates, proof.fates, strict=True):
        compare(f"The God's Coin of {derived.name}", derived, claimed)
    return ends


def _compare_turn(number: int, derived: ProvenTurn, claimed: ProvenTurn) -> None:
    for name in ("number", "dice", "first", "scores", "winner", "morale", "standing"):
        compare(f"Turn {number}, {name}", getattr(derived, name), getattr(claimed, name))
    for name, value in derived.record:
        compare(f"Turn {number}, {name}", value, getattr(claimed.record, name))


def replay_duel(proof: Proof, dice: Dice) -> Ends:
    compare("The single combat", proof.rules.single_combat(proof.rulings, dice), proof.contest)
    return []


def replay_champions(proof: Proof, dice: Dice) -> Ends:
    parsed(ChampionsDuel, proof.record).check_against(dice)
    return []


def replay_assault(proof: Proof, dice: Dice) -> Ends:
    phase, _ = _one_blow(proof)
    if proof.wall is None:
        raise differs("An assault has a wall.")
    return _compare_blow(proof, *proof.rules.assault(phase.tally, proof.wall, dice))


def replay_raid(proof: Proof, dice: Dice) -> Ends:
    phase, side = _one_blow(proof)
    return _compare_blow(proof, *proof.rules.raid(phase.tally, side, dice))


def _one_blow(proof: Proof) -> tuple[Phase, Side]:
    if len(proof.phases) != 1 or proof.called_by is None:
        raise differs("An assault or a raid has one tally, and one side that called it.")
    return proof.phases[0], proof.called_by


def _compare_blow(proof: Proof, state: State, blow: Blow) -> Ends:
    claimed = proof.blow.model_dump(mode="json") if proof.blow else None
    compare(f"The {proof.kind}", blow.model_dump(mode="json"), claimed)
    return [(proof.phases[0], state)]


# Apart from the table of kinds, so that a proof can be checked with no site.
REPLAYS: Registry[Replay] = Registry(
    installed.PROOFS,
    field=replay_battle,
    naval=replay_battle,
    archery=replay_battle,
    duel=replay_duel,
    champions=replay_champions,
    breach=replay_assault,
    raid=replay_raid,
)
