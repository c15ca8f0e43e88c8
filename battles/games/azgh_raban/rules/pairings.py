"""Who meets whom in a tournament, and who stands where. A player is a lot, counted from 0."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from battles.rules.brackets import Pairing as Pairing
from battles.rules.brackets import knock_out as knock_out

WIN_POINTS, DRAW_POINTS = 2, 1


def round_robin(players: int) -> list[list[Pairing]]:
    """The stages, by the circle method: one stays put while the rest move round."""
    circle: list[int | None] = [*[None] * (players % 2), *range(players)]
    stages = []
    for _ in range(len(circle) - 1):
        stages.append([(circle[-1 - it], circle[it]) for it in range(len(circle) // 2)])
        circle.insert(1, circle.pop())
    return stages


@dataclass(frozen=True)
class Result:
    lots: tuple[int, int]
    points: tuple[int, int]
    rounds_won: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Standing:
    lot: int
    won: int
    drawn: int
    lost: int
    points: int
    points_among_level: int
    round_difference: int


def standings(
    players: int, results: Sequence[Result], withdrawn: Collection[int]
) -> list[Standing]:
    """By points, points among those who are level, rounds won less lost, and last by lot."""
    points: Counter[int] = Counter()
    difference: Counter[int] = Counter()
    games: Counter[tuple[int, int]] = Counter()
    for result in results:
        for seat, lot in enumerate(result.lots):
            points[lot] += result.points[seat]
            difference[lot] += result.rounds_won[seat] - result.rounds_won[1 - seat]
            games[lot, result.points[seat]] += 1
    among_level: Counter[int] = Counter()
    for result in results:
        if points[result.lots[0]] == points[result.lots[1]]:
            among_level.update(dict(zip(result.lots, result.points, strict=True)))
    order = sorted(
        range(players),
        key=lambda it: (it in withdrawn, -points[it], -among_level[it], -difference[it], it),
    )
    return [
        Standing(
            lot=lot,
            won=games[lot, WIN_POINTS],
            drawn=games[lot, DRAW_POINTS],
            lost=games[lot, 0],
            points=points[lot],
            points_among_level=among_level[lot],
            round_difference=difference[lot],
        )
        for lot in order
    ]
