"""A table as one viewer sees it. Pages and the API show no split that this does not hand them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max, QuerySet

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Bet, ChatLine, Fixture, Onlooker, Seat, Table
from battles.games.azgh_raban.rules.announcements import (
    announce_ending,
    announce_round,
    as_post,
    beard_warning,
)
from battles.games.azgh_raban.rules.splits import written
from battles.games.azgh_raban.rules.throws import Points
from battles.games.azgh_raban.selectors.brands import is_due_a_penalty
from battles.games.azgh_raban.selectors.records import coins_of
from battles.games.azgh_raban.selectors.waiting import awaited, waits_for
from battles.posts.blocks import Section
from warroom.accounts.models import Member
from warroom.world.models import World

LINES_SHOWN = 40


@dataclass(frozen=True)
class Place:
    seat: Seat
    wins: int
    is_branded: bool
    split: str  # empty unless the viewer may hear it
    roll: int | None  # in the round that is being played
    points: tuple[Points, ...]  # for that round

    @property
    def side(self) -> str:
        return ("attacker", "defender")[self.seat.number]


def lines_at(table: Table) -> QuerySet[ChatLine]:
    """What a removed onlooker said leaves with them."""
    removed = table.onlookers.filter(standing=Onlooker.Standing.REMOVED)
    return table.lines.exclude(author__in=removed.values("member"))


def _brand_awaits(seat: Seat) -> bool:
    """Bettors should know of it before the call for tactics applies it."""
    is_early = seat.table.state in (Table.State.INVITED, Table.State.MEAL)
    return is_early and is_due_a_penalty(seat)


def post_of(table: Table) -> list[Section]:
    return as_post(table.game)


class Scene:
    def __init__(self, table: Table, member: Member | None) -> None:
        self.table, self._member, self._game = table, member, table.game
        self.seat = table.seat_of(member)
        self.is_judicator = table.is_judged_by(member)
        self.is_onlooker = access.is_onlooker(member, table)
        self.awaits_proof = access.awaits_proof(member, table)
        self.awaited = awaited(table)
        self.is_my_move = waits_for(table, member)
        self.rounds = self._game.rounds
        self.result = announce_ending(self._game) if self._game.ending else ""
        self.last_word = announce_round(self._game, self.rounds[-1]) if self.rounds else ""
        self.is_extra_round = self._game.next_is_extra

    @cached_property
    def places(self) -> list[Place]:
        return [
            Place(
                seat=seat,
                wins=self._game.wins[seat.number],
                is_branded=seat.is_coward or _brand_awaits(seat),
                split=written(seat.pools or []) if access.hears_split(self._member, seat) else "",
                roll=seat.rolls[-1] if seat.has_rolled else None,
                points=() if self.table.is_over else self._game.next_points(seat.number),
            )
            for seat in self.table.pair
        ]

    @property
    def warning(self) -> str:
        return beard_warning(self._game, self.seat.number, self.seat.split) if self.seat else ""

    @property
    def cornered(self) -> Seat | None:
        """Whoever could now refuse the third round."""
        return next(
            (it for it in self.table.pair if not self.table.is_over and it.may_refuse), None
        )

    @cached_property
    def keeps_order(self) -> bool:
        return access.keeps_order(self._member, self.table)

    @cached_property
    def may_step_in(self) -> bool:
        """Against whoever the table waits for."""
        if self.table.is_over or self.keeps_order:
            return not self.table.is_over
        is_involved = self.seat is not None or access.has_bet(self._member, self.table)
        return is_involved and self.table.is_overdue(World.load())

    @cached_property
    def standing(self) -> str:
        return access.standing_of(self._member, self.table)

    @cached_property
    def lines(self) -> list[ChatLine]:
        return list(lines_at(self.table).order_by("-id")[:LINES_SHOWN])

    @property
    def latest_calls(self) -> list[ChatLine]:
        """The judicator's last run of words, whatever has happened at the table since."""
        calls = self.table.lines.filter(kind=ChatLine.Kind.CALL)
        last = calls.last()
        events = self.table.lines.filter(kind=ChatLine.Kind.EVENT, pk__lt=last.pk if last else 0)
        return list(calls.filter(pk__gt=events.aggregate(pk=Max("pk", default=0))["pk"]))

    @property
    def onlookers(self) -> list[tuple[str, str]]:
        """Each one who has spoken lately or been dealt with, and how they stand."""
        table = self.table
        own = {table.judicator_id, *(it.patron.member_id for it in table.pair), None}
        heard = {it.name: "welcome" for it in self.lines if it.author_id not in own}
        return sorted(
            (heard | dict(table.onlookers.values_list("member__username", "standing"))).items()
        )

    @cached_property
    def bets(self) -> list[Bet]:
        return list(self.table.bets.select_related("maker", "taker", "winner", "backs"))

    @property
    def may_bet(self) -> bool:
        is_open = self.table.takes_bets and self._member != self.table.former_judicator
        is_present = self._member is not None and self.standing != Onlooker.Standing.REMOVED
        return is_open and is_present and self.is_onlooker

    @cached_property
    def coins(self) -> int:
        return coins_of(self._member) if self._member else 0

    @cached_property
    def fixture(self) -> Fixture | None:
        return Fixture.objects.filter(table=self.table).select_related("tournament").first()
