"""One battle played from a seed, so that a link always shows the same one."""

from dataclasses import dataclass

from battles.dice.derived import DerivedDice
from battles.odds.limits import MAX_SAMPLE_DICE, MAX_SAMPLE_TURNS
from battles.odds.reckoning import Position
from battles.rules.records import Fate, TurnRecord
from battles.rules.sides import SIDES, Ending
from battles.rules.variants import VARIANTS, leaders
from battles.selectors.morale import morale_chart
from warroom.core.charts import Chart, Series, line_chart
from warroom.core.errors import Refusal


@dataclass(frozen=True)
class Sample:
    turns: list[TurnRecord]
    ending: Ending
    fates: tuple[Fate, ...]
    chart: Chart
    morale_chart: Chart | None = None


def play_sample(position: Position, seed: int) -> Sample:
    tally, state, dice = position.tally, position.state, DerivedDice(str(seed))
    turns: list[TurnRecord] = []
    rolled = 0
    while not state.ending:
        state, record = position.rules.play_turn(tally, state, dice, position.orders)
        turns.append(record)
        rolled += len(record.dice)
        if len(turns) > MAX_SAMPLE_TURNS or rolled > MAX_SAMPLE_DICE:
            raise Refusal(
                "past_limit",
                f"This sample battle runs past the limit of {MAX_SAMPLE_TURNS} turns or "
                f"{MAX_SAMPLE_DICE:,} dice. "
                f"Try {position.rules.for_fewer_turns}, or fewer scorpions.",
            )
    standing = [position.state.standing, *(turn.standing for turn in turns)]
    morale = [it for it in (position.state.morale, *(turn.morale for turn in turns)) if it]
    first = position.state.turns_played
    series = [
        Series(leaders(tally)[side], side, list(enumerate((it[side] for it in standing), first)))
        for side in SIDES
    ]
    return Sample(
        turns=turns,
        ending=state.ending,
        fates=position.rules.fates([tally], state.ending.result, dice),
        chart=line_chart(f"{VARIANTS[tally.kind].troops.title()} standing", "Turn", series),
        morale_chart=morale_chart(leaders(tally), morale, first) if morale else None,
    )
