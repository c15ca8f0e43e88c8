"""A game as a scenario file, for `warroom resolve` and `warroom odds`."""

from time import perf_counter
from typing import Any, Literal, Self, TypedDict

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from battles.games.azgh_raban.rules.announcements import as_post
from battles.games.azgh_raban.rules.game import Game, Player, roll_for
from battles.games.azgh_raban.rules.odds import odds
from battles.games.azgh_raban.rules.splits import checked_split, read_split
from battles.posts.styles import PLAIN, Style
from battles.scenarios.base import Played, Scenario
from battles.scenarios.files import KINDS
from warroom.core.errors import Refusal
from warroom.core.values import Value

MAX_ROUNDS = 1_000  # a knock-out's extra rounds included


class Entry(Value):
    name: str = Field(min_length=1, max_length=150)
    pools: tuple[StrictInt, ...] = Field(max_length=100)
    dwarf: StrictBool = False
    coward: StrictBool = False
    refuses_third: StrictBool = False

    @field_validator("pools", mode="wrap")
    @classmethod
    def _is_a_split(cls, value: object, as_numbers: Any) -> tuple[int, ...]:
        try:
            return read_split(value) if isinstance(value, str) else checked_split(as_numbers(value))
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    def player(self) -> Player:
        return Player(self.name, checked_split(self.pools), self.dwarf, self.coward)


class AzghRabanScenario(Scenario):
    kind: Literal["azgh_raban"]
    players: tuple[Entry, Entry]
    knock_out: StrictBool = False

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if self.players[0].name == self.players[1].name:
            raise ValueError("players: both have the same name, so the winner could not be named.")
        return self

    def game(self) -> Game:
        first, second = (it.player() for it in self.players)
        return Game((first, second), self.rulings.durins_beard, self.knock_out)

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        game, dice = self.game(), self.dice_source(secret)
        while not game.ending:
            seat, number = game.may_refuse, len(game.rounds) + 1
            if number > MAX_ROUNDS:
                raise Refusal("past_limit", f"dice: they tie for over {MAX_ROUNDS:,} rounds.")
            if seat is not None and self.players[seat].refuses_third:
                game = game.after_quitting(seat, refuses=True)
            else:
                game = game.after_round((roll_for(dice, number, 0), roll_for(dice, number, 1)))
        return Played.posted({"kind": self.kind, **summary_of(game)}, as_post(game), style)

    def foretell(self) -> Played:
        began, (first, second) = perf_counter(), self.players
        chances = odds(self.game(), (first.refuses_third, second.refuses_third))
        summary = {
            "kind": self.kind,
            "wins": [chances.first, chances.second],
            "draw": chances.draw,
            "method": "exact",
            "seconds": perf_counter() - began,
        }
        lines = [
            f"{PLAIN.escape(first.name)} wins: {chances.first:.2%}",
            f"{PLAIN.escape(second.name)} wins: {chances.second:.2%}",
            f"A draw: {chances.draw:.2%}",
            "These odds are exact.",
        ]
        return Played(summary, lines)


class RoundSummary(TypedDict):
    number: int
    is_extra: bool
    rolls: list[int]
    pools: list[int]
    points: list[dict[str, int]]
    totals: list[int]
    feats: list[str | None]
    winner: str | None


class Summary(TypedDict):
    rounds: list[RoundSummary]
    wins: list[int]
    ending: str | None
    winner: str | None
    coward: str | None


def summary_of(game: Game) -> Summary:
    """What has been announced, as files, proofs and the API give it."""
    return {
        "rounds": [round_summary(game, at) for at in range(len(game.rounds))],
        "wins": list(game.wins),
        "ending": game.ending.how if game.ending else None,
        "winner": _name(game, game.ending.winner) if game.ending else None,
        "coward": _name(game, game.coward),
    }


def round_summary(game: Game, at: int) -> RoundSummary:
    played = game.rounds[at]
    return {
        "number": played.number,
        "is_extra": played.is_extra,
        "rolls": [it.roll for it in played.throws],
        "pools": [it.pool for it in played.throws],
        "points": [dict(it.points) for it in played.throws],
        "totals": [it.total for it in played.throws],
        "feats": [it.feat for it in played.throws],
        "winner": _name(game, played.winner),
    }


def _name(game: Game, seat: int | None) -> str | None:
    return None if seat is None else game.players[seat].name


KINDS["azgh_raban"] = AzghRabanScenario
