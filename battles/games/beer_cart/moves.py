"""A change to a match, worked out in full before the write lock is taken.

The replay and the computer's thinking take a good part of a second, and the whole site shares
the lock. So a move holds it only to check that the match has not changed, and to save.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import ParamSpec, Protocol, cast

from battles.games.beer_cart import proof
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.computer.sparring import gentle_orders
from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.victory import Ending
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify, withdraw_notices
from warroom.world.lock import write_lock

Arguments = ParamSpec("Arguments")


@dataclass
class Move:
    match: Match  # as it is to be saved
    actor: Member
    armies: Sequence[Army] = ()  # those that changed
    news: dict[Member | None, str] = field(default_factory=dict)
    is_seen: bool = True  # whether the page changes

    @write_lock()
    def commit(self) -> Match:
        match = self.match
        if match.pk and not Match.objects.filter(pk=match.pk, revision=match.revision).exists():
            raise Refusal.stale("The game moved on just then, so nothing was done.")
        if not match.pk:
            match.save()
        for army in self.armies:
            army.save()
        if not self.is_seen:
            return match
        match.save_news()
        withdraw_notices(match.notice_key, self.actor)
        for member, text in self.news.items():
            notify([member], text, match.get_absolute_url(), but=self.actor, key=match.notice_key)
        return match


class Service(Protocol[Arguments]):
    def plan(self, *args: Arguments.args, **options: Arguments.kwargs) -> Move: ...

    def __call__(self, *args: Arguments.args, **options: Arguments.kwargs) -> Match: ...


def planned(plan: Callable[Arguments, Move]) -> Service[Arguments]:
    """Makes a service of a function that plans a move. An action calls `plan` and commits later."""

    @wraps(plan)
    def service(*args: Arguments.args, **options: Arguments.kwargs) -> Match:
        return plan(*args, **options).commit()

    vars(service)["plan"] = plan
    return cast(Service[Arguments], service)


def carried_on(match: Match, game: Game, actor: Member, armies: Sequence[Army] = ()) -> Move:
    """Until a person must answer."""
    while (ask := game.ask) and match.answers_itself(ask):
        is_gentle = match.is_lesson and match.pair[ask.side].is_computer
        game.give((gentle_orders if is_gentle else orders_for)(game.play, ask))
    match.state, match.round = Match.State.PLAYING, game.board.round
    match.steps = [[order.given() for order in step] for step in game.given]
    if game.ending:
        return finished(match, game, game.ending, actor, armies)
    assert game.ask
    match.waits_for = game.ask.side
    news = {match.pair[game.ask.side].member: f"{match}: the game waits for you."}
    return Move(match, actor, armies, news)


def finished(
    match: Match, game: Game, ending: Ending, actor: Member, armies: Sequence[Army] = ()
) -> Move:
    match.state, match.waits_for = Match.State.FINISHED, None
    match.how, match.winner = ending
    match.proof_data = {
        "format": proof.FORMAT,
        "rules_version": match.rules_version,
        "game": match.pk,
        "players": [it.name for it in match.pair],
        "mild_umpires": match.mild_umpires,
        "runes": match.runes,
        **({"is_lesson": True} if match.is_lesson else {}),
        "commitment": match.commitment,
        "secret": match.secret,
        "phrases": [it.phrase for it in match.pair],
        "steps": [{"orders": step} for step in match.steps],
        **proof.outcome_of(game),
        "ending": ending.how,
        "winner": ending.winner,
    }
    return Move(match, actor, armies, to_both(match, match.result))


def to_both(match: Match, news: str) -> dict[Member | None, str]:
    return {army.member: f"{match}: {news}" for army in match.pair}
