"""The rules' records as blocks, with their arithmetic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from battles.posts.blocks import Block, Heading, Line, Section, Strong, Table
from battles.rules.records import Contest, Fate, Loss, Roll, TurnRecord
from battles.rules.sides import SIDES, Ending, Side
from battles.rules.siege import Blow
from battles.rules.state import State
from battles.rules.systems import GUIDE, RuleSystem
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS, leaders
from warroom.core.words import counted, listed

Names = Mapping[Side, str]
ROLES: Names = {side: side.title() for side in SIDES}

_LOSER_DID = {
    "destroyed": "is destroyed",
    "rout": "is routed",
    "surrender": "surrenders",
    "retreat": "retreats",
    "standing_order": "retreats on a standing order",
    "terms": "accepts terms",
    "contest": "loses the roll",
    "deserted": "has nobody left on the field",
    "hunger": "gives way to hunger",
}


def battle_sections(
    tally: Tally,
    end: State,
    turns: Sequence[TurnRecord],
    fates: Sequence[Fate],
    rules: RuleSystem = GUIDE,
) -> list[Section]:
    """A battle that kept one tally throughout."""
    return [
        [Heading("The tally"), *tally_blocks(tally, rules)],
        *([Heading(f"Turn {turn.number}"), *turn_blocks(tally, turn)] for turn in turns),
        [
            Heading("The result"),
            Strong(_ending(tally, end.ending)),
            *toll_blocks(tally, end, fates),
        ],
    ]


def tally_blocks(
    tally: Tally, rules: RuleSystem = GUIDE, opening: State | None = None
) -> Iterator[Block]:
    """`opening` is for a tally that was drawn after the first turn."""
    state = opening or rules.start(tally)
    for side in SIDES:
        host, troops = tally.host(side), state.hosts[side].troops
        houses = listed(f"{house} {_troops(tally, count)}" for house, count in troops.items())
        yield Strong(f"{ROLES[side]}: {houses}")
        if state.morale:
            yield Line(f"Morale {state.morale[side]:,}")
        if host.commanders:
            yield Line(f"Led by {listed(it.name for it in host.commanders)}")
        if host.dragons:
            yield Line(f"Dragons: {listed(f'{it.name} ({it.size})' for it in host.dragons)}")
        if host.scorpions:
            yield Line(counted(host.scorpions, "scorpion"))
        for bonus in rules.bonuses(tally, state, side):
            yield Line(f"{bonus.name} {bonus.amount:+}" + f" ({bonus.source})" * bool(bonus.source))
    if figures := rules.figures(tally, state):
        told = ", ".join(f"{name.replace('_', ' ')} {it:,}" for name, it in figures.items())
        yield Line(told.capitalize())


def turn_blocks(tally: Tally, turn: TurnRecord) -> Iterator[Block]:
    names = _names(tally)
    yield from contest_blocks(turn.contest, names)
    yield Strong(f"{names[turn.contest.winner]} wins the turn.")
    yield from (Line(_loss(tally, loss)) for loss in turn.clash if loss.troops)
    if turn.morale_lost:
        yield Line(f"{names[turn.clash[0].side]} loses {turn.morale_lost:,} morale.")
    yield from _fire(tally, turn)
    if turn.rout:
        cost = f" {_loss(tally, turn.rout)}" if turn.rout.troops else ""
        yield Line(f"{names[turn.rout.side]} is routed.{cost}")
    yield Line("Standing: " + ", ".join(f"{names[it]} {turn.standing[it]:,}" for it in SIDES))
    if turn.morale:
        yield Line("Morale: " + ", ".join(f"{names[it]} {turn.morale[it]:,}" for it in SIDES))


def blow_blocks(tally: Tally, blow: Blow) -> Iterator[Block]:
    if blow.contest:
        yield from contest_blocks(blow.contest, _names(tally))
    if blow.cost:
        yield Line(_loss(tally, blow.cost))
    yield from _fire(tally, blow)


def contest_lines(contest: Contest, names: Names = ROLES) -> Iterator[str]:
    for attempt, rolls in enumerate(contest.attempts):
        if attempt:
            yield "A tie: both roll again."
        yield from (f"{names[roll.side]} rolls {_sum(roll)}" for roll in rolls)


def contest_blocks(contest: Contest, names: Names = ROLES) -> Iterator[Block]:
    return map(Line, contest_lines(contest, names))


def toll_blocks(tally: Tally, end: State, fates: Iterable[Fate]) -> Iterator[Block]:
    """The men lost or surrendered since this tally was drawn, and the commanders' fates."""
    yielded = end.ending.beaten if end.ending and end.ending.how == "surrender" else ()
    rows = []
    for side in SIDES:
        for force in tally.host(side).forces:
            alive = end.hosts[side].men[force.house]
            captive = alive if side in yielded else 0
            figures = (force.men, force.men - alive, *[captive] * bool(yielded), alive - captive)
            rows.append((f"{force.house} ({side})", *(f"{men:,}" for men in figures)))
    yield Table(("House", "Men", "Lost", *["Captive"] * bool(yielded), "Left"), tuple(rows))
    for side in yielded if tally.kind == "naval" else ():
        yield Line(f"Taken as prizes: {_troops(tally, end.standing[side])}.")
    for fate in fates:
        verdict = "dies" if fate.dies else "lives"
        yield Line(f"God's Coin, {fate.name}: {', '.join(fate.flips)}: {verdict}")


def _names(tally: Tally) -> Names:
    names = leaders(tally)
    return ROLES if names["attacker"] == names["defender"] else names


def _fire(tally: Tally, record: TurnRecord | Blow) -> Iterator[Block]:
    names = _names(tally)
    for burning in record.dragonfire:
        yield Line(f"Dragonfire of {listed(burning.dragons)}: {_loss(tally, burning.loss)}")
    for shot in record.shots:
        outcome = "downs" if shot.downed else "hits" if shot.hit else "misses"
        roll = f"{' + '.join(map(str, shot.dice))} = {shot.total}"
        yield Line(f"{names[shot.side]}'s scorpion {shot.number}: {roll}, {outcome} {shot.target}.")


def _sum(roll: Roll) -> str:
    bonuses = "".join(f", {bonus.name} {bonus.amount:+}" for bonus in roll.bonuses)
    return f"{' + '.join(map(str, roll.dice))}{bonuses} = {roll.score}"


def _troops(tally: Tally, count: int) -> str:
    variant = VARIANTS[tally.kind]
    return counted(count, variant.troop, variant.troops)


def _loss(tally: Tally, loss: Loss) -> str:
    shares = ", ".join(f"{house.house} {house.troops:,}" for house in loss.houses)
    shares = f" ({shares})" * (len(tally.host(loss.side).forces) > 1)
    drowned = f" and {counted(loss.men, 'man', 'men')}" if tally.kind == "naval" else ""
    return f"{_names(tally)[loss.side]} loses {_troops(tally, loss.troops)}{shares}{drowned}."


def _ending(tally: Tally, ending: Ending | None) -> str:
    if ending is None:
        return "Unfinished: the dice end here."
    did = _LOSER_DID[ending.how]
    if tally.kind == "archery":
        did = did.replace("retreats", "breaks off")
    if ending.result == "draw":
        return f"A draw: each side {did}."
    return f"The {ending.result} wins: the {ending.beaten[0]} {did}."
