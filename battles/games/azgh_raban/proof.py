"""A finished game's proof, and checking one. See docs/tavern.md."""

from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from battles.dice.derived import DerivedDice, commitment_to
from battles.dice.listed import ListedDice
from battles.dice.source import Dice
from battles.games.azgh_raban.rules.game import Game, Player, roll_for
from battles.games.azgh_raban.rules.splits import checked_split, seal_of
from battles.games.azgh_raban.rules.throws import BeardRule
from battles.games.azgh_raban.scenario import MAX_ROUNDS, round_summary, summary_of
from battles.proofs.checks import about_the_dice, compare, differs, parsed
from battles.proofs.verifier import CHECKS
from warroom.core.values import Value
from warroom.core.words import counted

FORMAT = "warroom-azgh-raban-1"


class ProvenPlayer(Value):
    name: str
    dwarf: StrictBool
    coward: StrictBool
    pools: tuple[StrictInt, StrictInt, StrictInt] | None
    salt: str
    seal: str

    def player(self) -> Player:
        return Player(self.name, self.pools and checked_split(self.pools), self.dwarf, self.coward)


class ProvenRound(Value):
    number: StrictInt
    is_extra: StrictBool
    rolls: tuple[StrictInt, StrictInt]
    pools: tuple[StrictInt, StrictInt]
    points: tuple[dict[str, StrictInt], dict[str, StrictInt]]
    totals: tuple[StrictInt, StrictInt]
    feats: tuple[str | None, str | None]
    winner: str | None


class Proof(Value):
    format: Literal["warroom-azgh-raban-1"]
    rules_version: Literal[1]
    table: StrictInt
    durins_beard: BeardRule
    knock_out: StrictBool

    typed_dice: StrictBool
    commitment: str
    secret: str
    phrases: tuple[str, str]

    players: tuple[ProvenPlayer, ProvenPlayer]
    rounds: tuple[ProvenRound, ...] = Field(max_length=MAX_ROUNDS)
    wins: tuple[StrictInt, StrictInt]
    ending: str
    winner: str | None
    coward: str | None


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    for it in proof.players:
        if it.pools:
            compare(f"The seal on {it.name}'s split", seal_of(it.pools, it.salt), it.seal)
        elif proof.rounds:
            raise differs(f"Rounds were played, but {it.name} has no split.")
    derived, claimed = dict(summary_of(_replay(proof))), proof.model_dump(mode="json")
    for name in ("ending", "wins", "winner", "coward"):
        compare(f"The {name}", derived[name], claimed[name])
    rounds = counted(len(proof.rounds), "round")
    return [
        f"The proof is consistent: its {rounds} and its result follow from the sealed splits.",
        about_the_dice([] if proof.typed_dice else [proof.commitment]),
    ]


def _replay(proof: Proof) -> Game:
    first, second = (it.player() for it in proof.players)
    game, dice = Game((first, second), proof.durins_beard, proof.knock_out), _dice_of(proof)
    for number, claimed in enumerate(proof.rounds, 1):
        if game.ending:
            raise differs(f"The game was over after round {number - 1}, but the proof goes on.")
        game = game.after_round((roll_for(dice, number, 0), roll_for(dice, number, 1)))
        derived = dict(round_summary(game, -1))
        for name, value in claimed.model_dump(mode="json").items():
            compare(f"Round {number}, {name}", derived[name], value)
    if game.ending or proof.ending not in ("refusal", "forfeit"):
        return game
    quitter = int(proof.winner == first.name)
    if proof.ending == "refusal" and game.may_refuse != quitter:
        raise differs("Only a player who has lost the first two rounds can refuse the third.")
    return game.after_quitting(quitter, refuses=proof.ending == "refusal")


def _dice_of(proof: Proof) -> Dice:
    if proof.typed_dice:
        return ListedDice(roll for it in proof.rounds for roll in it.rolls)
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    return DerivedDice(proof.secret, proof.phrases)


CHECKS[FORMAT] = check
