"""Opening a tournament, entering it, starting it and leaving it."""

from collections.abc import Sequence

from battles.dice.derived import DerivedDice, new_secret
from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Entrant, Fixture, Tournament
from battles.games.azgh_raban.models.tournaments import MAX_ENTRANTS
from battles.games.azgh_raban.rules import pairings
from battles.games.azgh_raban.selectors.tournaments import live_tables
from battles.games.azgh_raban.services import endings, progress, ritual
from battles.games.azgh_raban.services.patrons import Guise, guest_of, member_as
from battles.rules.brackets import draw_lots
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

State = Tournament.State


@write_lock()
def open_tournament(
    *,
    actor: Member,
    name: str,
    kind: str,
    judges: bool = False,
    guests: Sequence[tuple[str, bool]] = (),
) -> Tournament:
    """With `guests`, it is played elsewhere, and the organiser judges it."""
    if len(guests) == 1:
        raise Refusal("too_few_players", "List two players or more.", field="guests")
    judicator = actor if judges or guests else None
    if judicator:
        access.require_good_standing(judicator, "judges")
    tournament = Tournament.objects.create(
        name=name,
        kind=kind,
        organiser=actor,
        judicator=judicator,
        judicator_name=judicator.username if judicator else "",
        is_typed=bool(guests),
    )
    for guest in guests:
        _enter(tournament, guest_of(actor, *guest))
    return tournament


@write_lock()
def enter(*, actor: Member, tournament: Tournament, character: Character | None = None) -> Entrant:
    _require_open(tournament)
    if tournament.is_typed:
        raise Refusal("played_elsewhere", "This tournament is played elsewhere.")
    if tournament.is_judged_by(actor):
        raise Refusal("judges_own_game", "You judge this tournament, and so cannot play in it.")
    return _enter(tournament, member_as(actor, character))


@write_lock()
def start(*, actor: Member, tournament: Tournament) -> None:
    access.require_runs(actor, tournament)
    _require_open(tournament)
    entrants = _draw_lots(list(tournament.entrants.all()))
    if len(entrants) < 2:
        raise Refusal("too_few_players", "A tournament needs two players or more.")
    by_lot: dict[int | None, Entrant] = dict(enumerate(entrants))
    pair_up = pairings.knock_out if tournament.is_knock_out else pairings.round_robin
    Fixture.objects.bulk_create(
        Fixture(
            tournament=tournament,
            stage=stage,
            slot=slot,
            first=by_lot.get(first),
            second=by_lot.get(second),
        )
        for stage, pairs in enumerate(pair_up(len(entrants)), 1)
        for slot, (first, second) in enumerate(pairs)
    )
    tournament.state = State.PLAYING
    tournament.save()
    _record_if_staff(actor, tournament, "started it")
    progress.advance(tournament)


@write_lock()
def withdraw(*, actor: Member, entrant: Entrant) -> None:
    require_may_withdraw(actor, entrant)
    tournament = Tournament.objects.filter(entrants=entrant).first()
    if tournament is None or tournament.is_over:
        raise Refusal("not_now", "There is nothing left to withdraw from.", status=409)
    url, is_own = tournament.get_absolute_url(), entrant.patron.member == actor
    notify([entrant.patron.member], f"{actor} withdrew you from {tournament}.", url, but=actor)
    if not is_own:
        _record_if_staff(actor, tournament, f"withdrew {entrant}")
    if tournament.state == State.OPEN:
        Entrant.objects.filter(pk=entrant.pk).delete()
        return
    Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True)
    playing = live_tables(tournament).filter(seats__patron=entrant.patron).first()
    if playing is None:
        progress.advance(tournament)
        return
    seat = next(it for it in playing.pair if it.patron == entrant.patron)
    ritual.give_up(seat, refuses=(is_own or tournament.is_typed) and seat.may_refuse)


@write_lock()
def call_off(*, actor: Member, tournament: Tournament) -> None:
    reread(tournament)
    access.require_runs(actor, tournament)
    if tournament.is_over:
        raise Refusal("not_now", "This tournament is over.", status=409)
    tournament.state = State.VOID
    tournament.save()
    for table in live_tables(tournament):
        endings.call_off(table, f"{actor} calls the tournament off. Any bets are returned.")
        table.save_news()
    members = [it.patron.member for it in tournament.entrants.all()]
    notify(members, f"{tournament} is called off.", tournament.get_absolute_url(), but=actor)
    _record_if_staff(actor, tournament, "called it off")


def require_may_withdraw(member: Member, entrant: Entrant) -> None:
    if entrant.patron.member_id != member.pk:
        access.require_runs(member, entrant.tournament)


def _enter(tournament: Tournament, guise: Guise) -> Entrant:
    if tournament.entrants.filter(patron=guise.patron).exists():
        raise Refusal("entered_twice", f"{guise.patron} is already entered.", field="guests")
    if tournament.entrants.count() >= MAX_ENTRANTS:
        raise Refusal("past_limit", f"A tournament takes at most {MAX_ENTRANTS} players.")
    return tournament.entrants.create(**vars(guise))


def _draw_lots(entrants: list[Entrant]) -> list[Entrant]:
    drawn = draw_lots(entrants, DerivedDice(new_secret()))
    for lot, entrant in enumerate(drawn):
        entrant.lot = lot
    Entrant.objects.bulk_update(drawn, ["lot"])
    return drawn


def _require_open(tournament: Tournament) -> None:
    reread(tournament)
    if tournament.state != State.OPEN:
        raise Refusal("entries_closed", "This tournament's entries are closed.", status=409)


def _record_if_staff(actor: Member, tournament: Tournament, deed: str) -> None:
    if tournament.organiser != actor:
        record_staff_action(actor, f"{tournament}: {deed}", url=tournament.get_absolute_url())
