"""A finished game's proof, and checking one. See docs/beer-cart.md."""

from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from battles.dice.derived import DerivedDice, commitment_to
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.orders import MAX_ORDERS, Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.troops import SIDES
from battles.games.beer_cart.rules.victory import Ending, How, points_down
from battles.proofs.checks import about_the_dice, compare, differs, parsed
from battles.proofs.verifier import CHECKS
from warroom.core.errors import Refusal
from warroom.core.values import Value
from warroom.core.words import counted

FORMAT = "warroom-beer-cart-1"
MAX_STEPS = 1_000


class Step(Value):
    orders: tuple[Order, ...] = Field(max_length=MAX_ORDERS)


class Phase(Value):
    turn: StrictInt
    phase: str
    dice: tuple[StrictInt, ...]


class Proof(Value):
    format: Literal["warroom-beer-cart-1"]
    rules_version: Literal[1, 2]
    game: StrictInt
    players: tuple[str, str]
    mild_umpires: StrictBool
    runes: StrictBool
    is_lesson: StrictBool = False

    commitment: str
    secret: str
    phrases: tuple[str, str]

    steps: tuple[Step, ...] = Field(max_length=MAX_STEPS)
    phases: tuple[Phase, ...] = Field(max_length=MAX_STEPS)
    standing: dict[str, StrictInt]
    points_down: tuple[StrictInt, StrictInt]
    ending: How
    winner: Literal[0, 1] | None


def phases_of(game: Game) -> list[dict[str, object]]:
    """Only those with dice, so that the log's words can change and old proofs still hold."""
    rolled = ((it, [die for event in it.events for die in event.dice]) for it in game.play.frames)
    return [{"turn": it.board.turn, "phase": it.phase, "dice": dice} for it, dice in rolled if dice]


def outcome_of(game: Game) -> dict[str, object]:
    """The parts of a proof that a replay must give again."""
    return {
        "phases": phases_of(game),
        "standing": {name: unit.standing for name, unit in game.board.units.items()},
        "points_down": [points_down(game.board, side) for side in SIDES],
    }


def check(data: object) -> list[str]:
    proof = parsed(Proof, data)
    compare("The commitment to the secret", commitment_to(proof.secret), proof.commitment)
    game = Game(
        DerivedDice(proof.secret, proof.phrases),
        Settings(proof.mild_umpires, proof.runes),
        rules_version=proof.rules_version,
        is_lesson=proof.is_lesson,
    )
    for number, step in enumerate(proof.steps, 1):
        try:
            game.give(step.orders)
        except Refusal as refusal:
            raise differs(f"The orders of step {number} are not legal. {refusal.message}") from None
    derived, claimed = outcome_of(game), proof.model_dump(mode="json")
    for ours, theirs in zip(phases_of(game), claimed["phases"], strict=False):
        compare(f"Turn {theirs['turn']}, {theirs['phase']:.40}", ours, theirs)
    for name, value in derived.items():
        compare(f"The {name.replace('_', ' ')}", value, claimed[name])
    if game.ending or proof.ending not in ("conceded", "claimed") or proof.winner is None:
        compare("The ending", game.ending and tuple(game.ending), (proof.ending, proof.winner))
    return [
        f"The proof is consistent: its {counted(len(proof.steps), 'set')} of orders are legal.",
        str(Ending(proof.ending, proof.winner)),
        about_the_dice([proof.commitment]),
    ]


CHECKS[FORMAT] = check
