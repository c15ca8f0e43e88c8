"""The rules of a battle by morale, written again from their text, with every roll counted."""

from collections import Counter
from functools import cache
from itertools import product


def brute_force(rulings, at_start, now, orders, bonus, played=0, shown=None):
    """Each way to end, as (result, turns, troops left by side), with its chance.

    Pairs are the attacker's, then the defender's. `now` and `orders` hold (troops, morale) for
    each side, `bonus(side, turn)` is all but Numbers, and `shown` is a side and its dice's total.
    """
    rolls = [*product(range(1, rulings.die_faces + 1), repeat=rulings.dice_per_roll)]
    anything = {total: count / len(rolls) for total, count in Counter(map(sum, rolls)).items()}
    small, large = sorted(at_start)
    steps = 0
    while large * 100 >= small * (100 + (steps + 1) * rulings.numbers_step_percent):
        steps += 1
    numbers = [min(steps, rulings.numbers_cap) * (it > small) for it in at_start]
    losers, winners = (
        (small * it + 99) // 100 for it in (rulings.loser_percent, rulings.winner_percent)
    )

    @cache
    def margins(turn, shown=None):
        dice = [{shown[1]: 1} if shown and shown[0] == side else anything for side in (0, 1)]
        lead = numbers[0] + bonus(0, turn) - numbers[1] - bonus(1, turn)
        found = Counter()
        for (one, p), (other, q) in product(dice[0].items(), dice[1].items()):
            found[one + lead - other] += p * q
        if rulings.ties == "defender":
            return found
        tie = found.pop(0, 0)
        again = margins(turn) if shown else {it: p / (1 - tie) for it, p in found.items()}
        return {it: found[it] + tie * p for it, p in again.items() if found[it] or tie}

    def after(state, margin):
        troops, morale = map(list, zip(*state, strict=True))
        loser = int(margin > 0)
        morale[loser] = max(morale[loser] - abs(margin), 0)
        troops[loser] = max(troops[loser] - losers, 0)
        troops[1 - loser] = max(troops[1 - loser] - winners, int(rulings.fodder_spares_last_man))
        beaten = [it == 0 for it in troops]
        if not any(beaten) and morale[loser] == 0:
            troops[loser] -= troops[loser] * rulings.rout_percent // 100
            beaten[loser] = True
        if not any(beaten):
            beaten = [troops[it] <= orders[it][0] or morale[it] <= orders[it][1] for it in (0, 1)]
        result = [[None, "attacker"], ["defender", "draw"]][beaten[0]][beaten[1]]
        return result, tuple(zip(troops, morale, strict=True))

    states, ends, turn = {now: 1.0}, Counter(), 0
    while states:
        turn, following = turn + 1, Counter()
        chances = margins(played + turn, shown if turn == 1 else None)
        for (state, p), (margin, q) in product(states.items(), chances.items()):
            result, left = after(state, margin)
            if result:
                ends[result, turn, left[0][0], left[1][0]] += p * q
            else:
                following[left] += p * q
        states = following
    return ends
