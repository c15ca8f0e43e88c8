"""The odds by brute force: the real engine plays every run of dice. Only for very small dice."""

from collections import Counter

from battles.dice.source import SCORPION
from battles.rules.engine import play_turn


class _NeedsDie(Exception):
    pass


class _Tie(Exception):
    pass


class _Run:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, address, faces):
        if address.attempt and address.purpose != SCORPION:
            raise _Tie
        face = next(self.faces, None)
        if face is None:
            raise _NeedsDie
        return face


def after_turn(tally, state, orders, shown=()):
    """Each state that can follow, with its chance. `shown` is the turn's first dice."""
    faces, runs, found, tied = tally.rulings.die_faces, [shown], [], 0
    while runs:
        run = runs.pop()
        chance = faces ** (len(shown) - len(run))
        try:
            found.append((play_turn(tally, state, _Run(run), orders)[0], chance))
        except _NeedsDie:
            runs += [(*run, face) for face in range(1, faces + 1)]
        except _Tie:
            tied += chance
    if shown and tied:
        return found + [(it, tied * chance) for it, chance in after_turn(tally, state, orders)]
    return [(it, chance / (1 - tied)) for it, chance in found]


def every_end(tally, state, orders, shown=()):
    ends, going_on = [], [(state, 1.0)]
    while going_on:
        states, chances = {}, Counter()
        for before, reached in going_on:
            for after, chance in after_turn(tally, before, orders, shown):
                key = after.model_dump_json()
                states[key] = after
                chances[key] += reached * chance
        ends += [(it, chances[key]) for key, it in states.items() if it.ending]
        going_on = [(it, chances[key]) for key, it in states.items() if not it.ending]
        shown = ()
    return ends
