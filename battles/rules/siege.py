"""The two blows of a siege that take one roll: an assault on the wall, and a dragon raid."""

from collections.abc import Callable, Sequence

from battles.dice.source import Dice, roll_several
from battles.rules.contests import contest
from battles.rules.dragons import breathe_fire, loose_scorpions
from battles.rules.losses import suffer
from battles.rules.records import Bonus, Burning, Contest, Loss, Roll, Shot
from battles.rules.sides import Side, enemy_of
from battles.rules.state import State, start
from battles.rules.tally import Tally
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings
from warroom.core.values import Value

BREACH = "breach"
IMPREGNABLE = 6
NO_ASSAULT = "A castle of Siege Level 6 cannot be assaulted. Only dragonfire defeats it."


class Wall(Value):
    siege_level: int
    engines: tuple[Bonus, ...] = ()


class Blow(Value):
    """What an assault or a raid did."""

    contest: Contest | None = None
    cost: Loss | None = None  # of a failed assault
    dragonfire: Sequence[Burning] = ()
    shots: Sequence[Shot] = ()

    @property
    def dice(self) -> list[int]:
        return (self.contest.dice if self.contest else []) + [
            die for shot in self.shots for die in shot.dice
        ]


def breach(wall: Wall, rulings: Rulings, dice: Dice) -> Contest:
    """The defender rolls first, and a tie holds the wall."""
    if wall.siege_level >= IMPREGNABLE:
        raise Refusal("level_six", NO_ASSAULT)
    level = Bonus(name="Siege Level", amount=wall.siege_level, source="the castle's")

    def roll(side: Side, attempt: int) -> Roll:
        count = rulings.wall_dice if side == "defender" else rulings.assault_dice
        faces = roll_several(dice, count, rulings.die_faces, turn=1, purpose=BREACH, subject=side)
        return Roll(side=side, dice=faces, bonuses=(level,) if side == "defender" else wall.engines)

    return contest(roll, first="defender", reroll_ties=False)


def assault(
    tally: Tally,
    wall: Wall,
    dice: Dice,
    *,
    breach: Callable[[Wall, Rulings, Dice], Contest] = breach,
) -> tuple[State, Blow]:
    state, rolls = start(tally), breach(wall, tally.rulings, dice)
    cost = tally.attacker.men * tally.rulings.failed_assault_percent // 100
    if rolls.winner == "attacker" or not cost:
        return state, Blow(contest=rolls)
    state, loss = suffer(tally, state, "attacker", cost)
    return state, Blow(contest=rolls, cost=loss)


def raid(tally: Tally, side: Side, dice: Dice) -> tuple[State, Blow]:
    """Steps 3 and 4 of a turn, one way only: `side` burns, and its enemy shoots back."""
    state, dragonfire = breathe_fire(tally, start(tally), side)
    if not state.standing[enemy_of(side)]:
        return state, Blow(dragonfire=dragonfire)
    state, shots = loose_scorpions(tally, state, enemy_of(side), dice)
    return state, Blow(dragonfire=dragonfire, shots=shots)
