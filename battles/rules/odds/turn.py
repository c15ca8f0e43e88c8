"""A turn's clash and dragonfire, and the end that they may bring, in many battles at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from battles.rules.odds.arrays import Chances, Counts, Flags
from battles.rules.odds.fight import Fight
from battles.rules.odds.results import Endings
from battles.rules.sides import SIDES


@dataclass(frozen=True)
class Battles:
    """A column for each battle. Each pair is the attacker's, then the defender's."""

    hosts: list[Counts]  # as `Troops` lays them out
    hits: list[Counts]  # taken by the side's dragons
    weights: Chances

    @classmethod
    def now(cls, fight: Fight) -> "Battles":
        no_hits = np.zeros(1, np.int64)
        return cls([side.now for side in fight.troops], [no_hits, no_hits], np.ones(1))

    @classmethod
    def joined(cls, parts: list["Battles"]) -> "Battles":
        return cls(
            [np.concatenate([it.hosts[side] for it in parts], axis=1) for side in (0, 1)],
            [np.concatenate([it.hits[side] for it in parts]) for side in (0, 1)],
            np.concatenate([it.weights for it in parts]),
        )

    def in_batches(self, size: int) -> Iterator["Battles"]:
        for span in (slice(at, at + size) for at in range(0, len(self), size)):
            hosts, hits = [it[:, span] for it in self.hosts], [it[span] for it in self.hits]
            yield Battles(hosts, hits, self.weights[span])

    def __len__(self) -> int:
        return len(self.weights)

    def pick(self, columns: Counts) -> "Battles":
        return Battles(
            [host.take(columns, axis=1) for host in self.hosts],
            [hits[columns] for hits in self.hits],
            self.weights[columns],
        )


def win_chance(fight: Fight, battles: Battles, turn: int) -> Chances:
    bonuses = (side.bonus(host) for side, host in zip(fight.troops, battles.hosts, strict=True))
    return fight.win_chance(turn, *bonuses)


def clash_and_burn(fight: Fight, battles: Battles, attacker_won: Flags) -> Battles:
    unit, fodder = fight.unit_and_fodder(battles.hosts[0][0], battles.hosts[1][0])
    spares = fight.rulings.fodder_spares_last_man
    hosts = []
    for side, host, won in zip(
        fight.troops, battles.hosts, (attacker_won, ~attacker_won), strict=True
    ):
        winners_loss = np.minimum(fodder, host[0] - 1) if spares else fodder
        hosts.append(side.suffer(host, np.where(won, winners_loss, unit)))
    both_stand = (hosts[0][0] > 0) & (hosts[1][0] > 0)
    for own, enemy in ((0, 1), (1, 0)):
        burns = fight.dragons[own].burns
        if burns[0]:
            loss = burns[battles.hits[own]] * both_stand
            hosts[enemy] = fight.troops[enemy].suffer(hosts[enemy], loss)
    return Battles(hosts, battles.hits, battles.weights)


def settle(fight: Fight, battles: Battles, turn: int, endings: Endings) -> Battles:
    """Adds the battles that are over to `endings`, and returns the rest."""
    over = (battles.hosts[0][0] <= fight.retreat_at[0]) | (
        battles.hosts[1][0] <= fight.retreat_at[1]
    )
    if not over.any():
        return battles
    standing, weights = [host[0][over] for host in battles.hosts], battles.weights[over]
    both_stand = (standing[0] > 0) & (standing[1] > 0)  # or else no standing order is checked
    attacker_beaten, defender_beaten = (
        troops <= order * both_stand
        for troops, order in zip(standing, fight.retreat_at, strict=True)
    )
    endings.add_result("attacker", weights[~attacker_beaten].sum(), turn)
    endings.add_result("defender", weights[~defender_beaten].sum(), turn)
    endings.add_result("draw", weights[attacker_beaten & defender_beaten].sum(), turn)
    for side, troops in zip(SIDES, standing, strict=True):
        endings.add_standing(side, troops, weights)
    return battles.pick(np.flatnonzero(~over))
