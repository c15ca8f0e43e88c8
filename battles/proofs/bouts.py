"""The proofs of a duel and of a tourney, and checking them. See docs/tourneys.md."""

from collections.abc import Sequence
from functools import partial
from typing import Final, Literal

from pydantic import Field, StrictBool, StrictInt

from battles.dice.derived import DerivedDice, commitment_to
from battles.proofs.beacon import BeaconProof
from battles.proofs.checks import about_the_dice, compare, differs, digest_of, parsed
from battles.proofs.verifier import CHECKS
from battles.rules.bouts import events
from battles.rules.bouts.events import Match
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.records import (
    KIND_NAMES,
    MAX_ENTRANTS,
    MAX_ROUNDS,
    Bout,
    Kind,
    Round,
    Stakes,
)
from battles.rules.brackets import draw_lots
from warroom.core.contest_rulings import ContestRulings
from warroom.core.values import Value
from warroom.core.words import counted

DUEL_FORMAT: Final = "warroom-duel-1"
TOURNEY_FORMAT: Final = "warroom-tourney-1"


class _Sealed(BeaconProof):
    rules_version: Literal[1]
    rulings: ContestRulings
    commitment: str
    secret: str
    phrases: tuple[str, ...] = Field(max_length=MAX_ENTRANTS)
    was_stopped: StrictBool = False  # before its end, so it has only what had been played


class DuelProof(_Sealed):
    format: Literal["warroom-duel-1"]
    duel: StrictInt
    bout: Bout
    rounds: tuple[Round, ...] = Field(max_length=MAX_ROUNDS)


class ProvenEvent(Value):
    kind: Kind
    stakes: Stakes | None
    prize: int = Field(strict=True, ge=0)
    second_prize: int = Field(strict=True, ge=0)
    entered: tuple[str, ...] = Field(max_length=MAX_ENTRANTS)  # in the order that they came
    drawn: tuple[str, ...] = Field(max_length=MAX_ENTRANTS)  # by lot
    stages: tuple[tuple[Match, ...], ...]
    won: dict[str, StrictInt]


class TourneyProof(_Sealed):
    format: Literal["warroom-tourney-1"]
    tourney: StrictInt
    name: str
    events: tuple[ProvenEvent, ...] = Field(max_length=len(KIND_NAMES))


def as_one_phrase(phrases: Sequence[str]) -> str:
    """A tourney has too many for every die to hash them all."""
    return digest_of(list(phrases))


def check_duel(data: object) -> list[str]:
    proof = parsed(DuelProof, data)
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    dice = DerivedDice(proof.secret, proof.phrases, proof.checked_signature())
    record = fight(proof.bout, proof.rulings, dice)
    played = record.rounds[: len(proof.rounds)] if proof.was_stopped else record.rounds
    _compare_rounds("The duel", played, proof.rounds)
    return _summary(proof, f"its {counted(len(played), 'round')} and any fate")


def check_tourney(data: object) -> list[str]:
    proof, dead = parsed(TourneyProof, data), set[str]()
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    signature = proof.checked_signature()
    for event in proof.events:
        _check_event(proof, event, dead, signature)
    fought = sum(bool(it.bout) for event in proof.events for stage in event.stages for it in stage)
    return _summary(proof, f"the draw, its {counted(fought, 'bout')} and the prizes")


def _summary(proof: _Sealed, what: str) -> list[str]:
    return [
        f"The proof is consistent: {what} follow from the rules.",
        about_the_dice([proof.commitment]),
        *proof.about_the_beacon(),
        *["It was stopped before its end."] * proof.was_stopped,
    ]


def _check_event(
    proof: TourneyProof, event: ProvenEvent, dead: set[str], signature: str | None
) -> None:
    name, phrase = KIND_NAMES[event.kind], as_one_phrase(proof.phrases)
    dice_for = partial(events.dice_for, proof.secret, phrase, event.kind, signature=signature)
    drawn = draw_lots(event.entered, dice_for())
    compare(f"{name}, the draw", drawn, list(event.drawn))
    stages = events.stages_in(event.kind, len(drawn))
    played = min(stages, len(event.stages)) if proof.was_stopped else stages
    compare(f"{name}, its stages", played, len(event.stages))
    winners: list[int | None] = []
    for stage, matches in enumerate(event.stages, 1):
        due = events.meetings(event.kind, len(drawn), winners)
        compare(f"{name}, who meets in stage {stage}", due, [it.lots for it in matches])
        for slot, match in enumerate(matches):
            what = f"{name}, stage {stage}, match {slot + 1}"
            _check_who_came(what, match, event, dead)
            if match.bout and match.record:
                record = fight(match.bout, proof.rulings, dice_for(stage, slot))
                _compare_rounds(what, record.rounds, match.record.rounds)
                places = ((it.winner, it.runners_up) for it in (record, match.record))
                compare(f"{what}, the winner and the runners-up", *places)
                dead.update(match.bout.name_of(it.who) for it in record.fates if it.harm == "dead")
        winners = [it.winner for it in matches]
    won = {}
    if stages and played == stages:
        won = events.winnings(event.stages[-1][0], event.prize, event.second_prize)
    compare(f"{name}, the prizes", {drawn[lot]: it for lot, it in won.items()}, event.won)


def _check_who_came(what: str, match: Match, event: ProvenEvent, dead: set[str]) -> None:
    came = tuple(lot for lot in match.lots if lot in match.came)
    compare(f"{what}, who came", came, match.came)
    names = [event.drawn[lot] for lot in came]
    if risen := dead.intersection(names):
        raise differs(f"{what}: {min(risen)} had been killed.")
    is_fought = len(came) > 1
    compare(
        f"{what}, whether it is fought", (is_fought,) * 2, (bool(match.bout), bool(match.record))
    )
    if bout := match.bout:
        claimed = bout.kind, bout.stakes, [it.name for it in bout.entrants]
        compare(f"{what}, its terms", (event.kind, event.stakes, names), claimed)


def _compare_rounds(what: str, derived: Sequence[Round], claimed: Sequence[Round]) -> None:
    for number, rounds in enumerate(zip(derived, claimed, strict=False), 1):
        compare(f"{what}, round {number}", *rounds)
    compare(f"{what}, its rounds", len(derived), len(claimed))


CHECKS[DUEL_FORMAT], CHECKS[TOURNEY_FORMAT] = check_duel, check_tourney
