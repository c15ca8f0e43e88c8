"""A battle as plain text, with its arithmetic."""

from collections.abc import Iterator, Sequence

from battles.rules.bonuses import bonuses_for
from battles.rules.losses import unit_and_fodder
from battles.rules.records import Contest, Fate, Loss, Roll, TurnRecord
from battles.rules.sides import SIDES, Ending
from battles.rules.state import State, start
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS
from warroom.words import counted, listed

_LOSER_DID = {
    "destroyed": "is destroyed",
    "surrender": "surrenders",
    "retreat": "retreats",
    "standing_order": "retreats on a standing order",
    "terms": "accepts terms",
    "contest": "loses the roll",
    "deserted": "has nobody left on the field",
    "hunger": "gives way to hunger",
}


def battle_lines(
    tally: Tally, end: State, turns: Sequence[TurnRecord], fates: Sequence[Fate]
) -> list[str]:
    lines = list(_tally_lines(tally))
    for turn in turns:
        lines += ["", *_turn_lines(tally, turn)]
    lines += ["", _ending_line(end.ending)]
    for side in SIDES:
        left = listed(f"{house} {men:,}" for house, men in end.hosts[side].men.items())
        lines.append(f"Men left to the {side}: {left}")
    lines += [
        f"God's Coin, {fate.name}: {', '.join(fate.flips)}: {'dies' if fate.dies else 'lives'}"
        for fate in fates
    ]
    return lines


def contest_lines(contest: Contest) -> Iterator[str]:
    for attempt, rolls in enumerate(contest.attempts):
        if attempt:
            yield "A tie: both roll again."
        yield from map(_roll_line, rolls)


def _tally_lines(tally: Tally) -> Iterator[str]:
    state = start(tally)
    for side in SIDES:
        troops = state.hosts[side].troops
        houses = listed(f"{house} {_troops(tally, count)}" for house, count in troops.items())
        yield f"{side.title()}: {houses}"
        for bonus in bonuses_for(tally, state, side):
            yield f"  {bonus.name} {bonus.amount:+}" + (f" ({bonus.source})" * bool(bonus.source))
    unit, fodder = unit_and_fodder(tally, state)
    yield f"Unit {unit:,}, fodder {fodder:,}"


def _turn_lines(tally: Tally, turn: TurnRecord) -> Iterator[str]:
    yield f"Turn {turn.number}"
    yield from contest_lines(turn.contest)
    yield f"The {turn.contest.winner} wins the turn."
    for loss in turn.clash:
        if loss.troops:
            yield f"The {loss.side} loses {_loss(tally, loss)}."
    for burning in turn.dragonfire:
        dragons, loss = listed(burning.dragons), burning.loss
        yield f"Dragonfire of {dragons}: the {loss.side} loses {_loss(tally, loss)}."
    for shot in turn.shots:
        outcome = "downs" if shot.downed else "hits" if shot.hit else "misses"
        roll = f"{' + '.join(map(str, shot.dice))} = {shot.total}"
        yield f"The {shot.side}'s scorpion {shot.number}: {roll}, {outcome} {shot.target}."
    yield "Standing: " + ", ".join(f"{side} {turn.standing[side]:,}" for side in SIDES)


def _roll_line(roll: Roll) -> str:
    dice = " + ".join(map(str, roll.dice))
    bonuses = "".join(f", {bonus.name} {bonus.amount:+}" for bonus in roll.bonuses)
    return f"{roll.side.title()} rolls {dice}{bonuses} = {roll.score}"


def _troops(tally: Tally, count: int) -> str:
    variant = VARIANTS[tally.kind]
    return counted(count, variant.troop, variant.troops)


def _loss(tally: Tally, loss: Loss) -> str:
    shares = ", ".join(f"{house.house} {house.troops:,}" for house in loss.houses)
    drowned = f" and {counted(loss.men, 'man', 'men')}" if tally.kind == "naval" else ""
    return f"{_troops(tally, loss.troops)} ({shares}){drowned}"


def _ending_line(ending: Ending | None) -> str:
    if ending is None:
        return "Unfinished: the dice end here."
    if ending.result == "draw":
        return f"A draw: each side {_LOSER_DID[ending.how]}."
    return f"The {ending.result} wins: the {ending.beaten[0]} {_LOSER_DID[ending.how]}."


def turn_in_brief(turn: TurnRecord) -> str:
    scores, standing = turn.contest.scores, turn.standing
    return (
        f"{scores['attacker']} to {scores['defender']}, "
        f"leaving {standing['attacker']:,} and {standing['defender']:,}"
    )
