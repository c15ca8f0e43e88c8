"""The guide's bonuses and the forum's own, with Numbers in the place of Troop."""

from battles.rules.bonuses import fixed_bonuses
from battles.rules.own_bonuses import own_bonuses
from battles.rules.records import Bonus
from battles.rules.sides import Side, enemy_of
from battles.rules.state import State, start
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


def bonuses_for(tally: Tally, state: State, side: Side) -> tuple[Bonus, ...]:
    bonuses = [_numbers(tally, side), *fixed_bonuses(tally, side)]
    bonuses += own_bonuses(tally, side, state.turns_played + 1)
    return tuple(bonus for bonus in bonuses if bonus.amount)


def _numbers(tally: Tally, side: Side) -> Bonus:
    troops, step, cap = (
        start(tally).standing,
        tally.rulings.numbers_step_percent,
        tally.rulings.numbers_cap,
    )
    own, other = troops[side], troops[enemy_of(side)]
    steps = max(own - other, 0) * 100 // (other * step)
    source = f"{own:,} {VARIANTS[tally.kind].troops} to {other:,}, +1 for each full {step}% more"
    source += f", up to +{cap}" * (steps > cap)
    return Bonus(name="Numbers", amount=min(steps, cap), source=source)
