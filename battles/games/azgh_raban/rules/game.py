"""A game: rounds in, a result out. A seat is 0 or 1."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from battles.dice.source import Address, Dice
from battles.games.azgh_raban.rules.splits import WAR_POINTS, Split
from battles.games.azgh_raban.rules.throws import (
    CARRIED,
    COWARDS_WAY,
    DWARROWS_ADVANTAGE,
    FACES,
    BeardRule,
    Feat,
    Points,
    Throw,
    throw,
)

RULES_VERSION = 1
ROUNDS = 3
SEATS = (0, 1)

How = Literal["rounds", "beard", "extra_round", "refusal", "forfeit"]


@dataclass(frozen=True)
class Player:
    name: str
    pools: Split | None  # none until whispered
    dwarf: bool = False
    coward: bool = False


class Round(NamedTuple):
    number: int
    throws: tuple[Throw, Throw]
    winner: int | None
    is_extra: bool


class Ending(NamedTuple):
    how: How
    winner: int | None


@dataclass(frozen=True)
class Game:
    players: tuple[Player, Player]
    beard_rule: BeardRule = "exact_total"
    knock_out: bool = False
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None

    @property
    def wins(self) -> tuple[int, int]:
        winners = [it.winner for it in self.rounds]
        return winners.count(0), winners.count(1)

    @property
    def next_is_extra(self) -> bool:
        """Only a knock-out goes on after three rounds, or after a Durin's beard for both."""
        feats = [it.feat for played in self.rounds for it in played.throws]
        return len(self.rounds) >= ROUNDS or "durins_beard" in feats

    @property
    def may_refuse(self) -> int | None:
        """The seat that stands at 0-2 before the third round."""
        if self.ending or self.next_is_extra or len(self.rounds) != 2 or 2 not in self.wins:
            return None
        return self.wins.index(0)

    @property
    def coward(self) -> int | None:
        """The seat that this game branded."""
        if self.ending and self.ending.how == "refusal" and self.ending.winner is not None:
            return 1 - self.ending.winner
        return None

    def standing_points(self, seat: int) -> tuple[Points, ...]:
        """Those that count in every round."""
        player, opponent = self.players[seat], self.players[1 - seat]
        advantage = [DWARROWS_ADVANTAGE] * (player.dwarf and not opponent.dwarf)
        return (*advantage, *[COWARDS_WAY] * player.coward)

    def next_points(self, seat: int) -> tuple[Points, ...]:
        carries = self.rounds and not self.next_is_extra
        carried = CARRIED[self.rounds[-1].throws[seat].feat] if carries else ()
        return self.standing_points(seat) + carried

    def after_round(self, rolls: tuple[int, int]) -> Self:
        assert self.ending is None
        first, second = (
            throw(rolls[seat], self._next_pool(seat), self.next_points(seat), self.beard_rule)
            for seat in SEATS
        )
        winner = None if first.rank == second.rank else int(second.rank > first.rank)
        played = Round(len(self.rounds) + 1, (first, second), winner, self.next_is_extra)
        game = replace(self, rounds=(*self.rounds, played))
        return replace(game, ending=game._ending_after(played))

    def after_rounds(self, rolls: Iterable[tuple[int, int]]) -> Self:
        game = self
        for pair in rolls:
            game = game.after_round(pair)
        return game

    def after_quitting(self, seat: int, *, refuses: bool) -> Self:
        assert self.ending is None
        assert not refuses or self.may_refuse == seat
        return replace(self, ending=Ending("refusal" if refuses else "forfeit", 1 - seat))

    def can_reach_beard(self, seat: int, split: Split) -> bool:
        feats: set[Feat | None] = {None}
        for pool in split:
            feats = {
                throw(roll, pool, self.standing_points(seat) + CARRIED[feat], self.beard_rule).feat
                for feat in feats
                for roll in range(1, FACES + 1)
            }
            if "durins_beard" in feats:
                return True
        return False

    def is_beard_spoilt(self, seat: int) -> bool:
        """Whatever the player's split."""
        all_in = [(WAR_POINTS, 0, 0), (0, WAR_POINTS, 0), (0, 0, WAR_POINTS)]
        return not any(self.can_reach_beard(seat, split) for split in all_in)

    def _next_pool(self, seat: int) -> int:
        pools = self.players[seat].pools
        assert pools is not None
        return 0 if self.next_is_extra else pools[len(self.rounds)]

    def _ending_after(self, played: Round) -> Ending | None:
        if played.is_extra:
            ending = Ending("extra_round", played.winner)
        elif any(it.feat == "durins_beard" for it in played.throws):
            ending = Ending("beard", played.winner)
        elif played.number == ROUNDS:
            ending = Ending("rounds", winner_by_rounds(self.wins))
        else:
            return None
        return None if self.knock_out and ending.winner is None else ending


def winner_by_rounds(wins: tuple[int, int]) -> int | None:
    return next((seat for seat in SEATS if wins[seat] >= 2), None)


def roll_for(dice: Dice, round_number: int, seat: int) -> int:
    subject = ("first player", "second player")[seat]
    return dice.roll(Address(round_number, "d100", subject, 0, 0), FACES)
