"""The draw, and playing a tourney a round at a time. A round is one stage of one event."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from battles.dice.derived import DerivedDice, awaiting_beacon
from battles.posts.bouts import match_in_brief, match_in_words
from battles.proofs.bouts import as_one_phrase
from battles.rules.bouts import events
from battles.rules.bouts.events import Match
from battles.rules.brackets import draw_lots
from battles.services.beacons import WAITERS, Waiter, name_round
from battles.tourneys import access
from battles.tourneys.models import Entry, Event, PlayedMatch, Tourney
from battles.tourneys.selectors.fitness import fit_by_lot, why_unfit
from battles.tourneys.selectors.proofs import phrases_of
from battles.tourneys.services import endings, prizes
from battles.tourneys.services.heralds import log_if_staff, tell_everyone
from battles.tourneys.services.hosting import give_up, require_open
from ledgers.models import Cause
from ledgers.services.injuries import harm
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import World

State = Tourney.State

logger = logging.getLogger(__name__)


@write_lock()
def start(*, actor: Member, tourney: Tourney) -> None:
    """Closes the entries early. One that is played all at once is then played."""
    reread(tourney)
    access.require_runs(actor, tourney)
    require_can_start(tourney)
    log_if_staff(tourney, actor, "closed its entries")
    _close_entries(tourney, actor)
    while tourney.state == State.PLAYING and not tourney.round_every:
        _play_round(tourney, actor)


@write_lock()
def play(*, actor: Member, tourney: Tourney, round_number: int, to_the_end: bool = False) -> None:
    reread(tourney)
    access.require_runs(actor, tourney)
    if tourney.state == State.DRAWING:
        raise awaiting_beacon()
    if tourney.state != State.PLAYING or round_number != tourney.next_round:
        raise Refusal.stale(f"Round {round_number} is not the next. Nothing was done twice.")
    log_if_staff(tourney, actor, "played it to the end" if to_the_end else "played a round early")
    _play_round(tourney, actor)
    while tourney.state == State.PLAYING and to_the_end:
        _play_round(tourney, actor)


def play_due_rounds() -> None:
    """Commits one round at a time. A tourney that fails stops no other, and is tried again."""
    for pk in _due().values_list("pk", flat=True):
        try:
            while _due().filter(pk=pk).exists() and not World.load().stopped_at:
                _step_if_still_due(pk)
        except Exception:
            logger.exception("Tourney %s could not play itself", pk)


def require_can_start(tourney: Tourney) -> None:
    require_open(tourney)
    if not _has_an_event_to_hold(tourney):
        raise Refusal("too_few_entrants", "No event has two entrants yet.")


def _due() -> QuerySet[Tourney]:
    return Tourney.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


@write_lock()
def _step_if_still_due(pk: int) -> None:
    if not World.load().stopped_at and (tourney := _due().filter(pk=pk).first()):
        (_close_entries if tourney.state == State.OPEN else _play_round)(tourney, None)


def _has_an_event_to_hold(tourney: Tourney) -> bool:
    return any(it.entries.count() > 1 for it in tourney.events.all())


def _close_entries(tourney: Tourney, actor: Member | None) -> None:
    tourney.closes_at = min(tourney.closes_at, timezone.now())
    if not _has_an_event_to_hold(tourney):
        give_up(tourney, actor, "Called off: no event had two entrants.")
    elif tourney.beacon:
        name_round(tourney.beacon, "tourney", actor, tourney.name, tourney.get_absolute_url())
        tourney.state, tourney.due_at = State.DRAWING, None
        tourney.save_news()
    else:
        _draw(tourney, actor)


def _dice_for(tourney: Tourney) -> Callable[..., DerivedDice]:
    phrase = as_one_phrase(phrases_of(tourney))
    return partial(events.dice_for, tourney.secret, phrase, signature=tourney.signature)


def _draw(tourney: Tourney, actor: Member | None) -> None:
    dice_for = _dice_for(tourney)
    for event in tourney.events.all():
        kind, _ = event.terms
        drawn = draw_lots(list(event.entries.all()), dice_for(kind))
        for lot, entry in enumerate(drawn):
            entry.lot = lot
        _save(drawn, "lot")
        event.stages = events.stages_in(kind, len(drawn))
        event.save()
    tourney.state = State.PLAYING
    _wait_for_next_round(tourney, actor, "the draw is made.")


def _play_round(tourney: Tourney, actor: Member | None) -> None:
    event = _event_to_come(tourney)
    assert event is not None
    entries = list(event.entries.select_related("entrant__character").order_by("lot"))
    matches = _fight_stage(tourney, event, entries)
    event.stages_played += 1
    event.save()
    _keep(tourney, event, entries, matches)
    _note_forfeits(tourney, event, entries, matches)
    _carry_out(tourney, event, entries, matches, actor)
    tourney.rounds_played += 1
    if _event_to_come(tourney):
        _wait_for_next_round(tourney, actor, f"a round of the {str(event).lower()} is fought.")
    else:
        _finish(tourney, actor)


def _fight_stage(tourney: Tourney, event: Event, entries: list[Entry]) -> list[Match]:
    (kind, stakes), rulings = event.terms, tourney.rulings
    last = event.matches.filter(stage=event.stages_played).values_list("winner", flat=True)
    due = events.meetings(kind, len(entries), list(last))
    fit = fit_by_lot(tourney, event, (entries[lot] for lots in due for lot in lots))
    dice_for = partial(_dice_for(tourney), kind, event.stages_played + 1)
    return [
        events.play_match(kind, stakes, lots, fit, rulings, dice_for(slot))
        for slot, lots in enumerate(due)
    ]


def _keep(tourney: Tourney, event: Event, entries: list[Entry], matches: list[Match]) -> None:
    first, names = tourney.matches.count() + 1, [it.entrant.name for it in entries]
    PlayedMatch.objects.bulk_create(
        PlayedMatch(
            tourney=tourney,
            event=event,
            number=first + slot,
            stage=event.stages_played,
            slot=slot,
            winner=match.winner,
            was_fought=match.bout is not None,
            brief=match_in_brief(match, event.stages_played),
            words=match_in_words(match, event.stages_played, names),
            data=match.model_dump(mode="json"),
        )
        for slot, match in enumerate(matches)
    )
    beaten = [lot for match in matches for lot in match.lots if lot != match.winner]
    event.entries.filter(lot__in=beaten).update(out_in=event.stages_played)
    if not event.is_to_come:
        for lot, won in events.winnings(matches[0], event.prize, event.second_prize).items():
            place = 1 if lot == matches[0].winner else 2
            event.entries.filter(lot=lot).update(place=place, won=won)


def _note_forfeits(
    tourney: Tourney, event: Event, entries: list[Entry], matches: list[Match]
) -> None:
    """Only the player is told why."""
    absent = (entries[lot] for it in matches for lot in it.lots if lot not in it.came)
    for entry in (it for it in absent if not it.has_withdrawn):
        Entry.objects.filter(pk=entry.pk).update(has_forfeited=True)
        if (character := entry.entrant.character) and character.is_living:
            why = why_unfit(character) or "The consent to its stakes was another player's."
            news = f"{tourney}: {character} forfeits the {str(event).lower()}. {why}"
            notify([character.player], news, tourney.get_absolute_url())


def _carry_out(
    tourney: Tourney, event: Event, entries: list[Entry], matches: list[Match], actor: Member | None
) -> None:
    """A mask comes off with a wound, since the journal and the character's page tell of that."""
    harmed = []
    for match in matches:
        for fate in match.record.fates if match.record else ():
            if fate.harm != "unhurt":
                harmed.append(entry := entries[match.came[fate.who]])
                entry.harm = fate.harm
    _save(harmed, "harm")
    tourney.entrants.filter(entries__in=harmed).update(is_masked=False)
    if fates := [(it.entrant.character, it.harm) for it in harmed if it.entrant.character]:
        source = tourney.source(f"{event.kind}:{event.stages_played}")
        journal = Journal(Cause.TOURNEY, actor=actor, about=tourney, source=source)
        for character, fate_of in fates:
            harm(journal, character, fate_of, tourney.rulings, f"in the {str(event).lower()}")


def _wait_for_next_round(tourney: Tourney, actor: Member | None, news: str) -> None:
    """Counted from now, so that after an outage or a pause the rounds are still apart."""
    tourney.due_at = timezone.now()
    if tourney.round_every:
        tourney.due_at += tourney.round_every
        tell_everyone(tourney, actor, news)
    tourney.save_news()


def _finish(tourney: Tourney, actor: Member | None) -> None:
    tourney.entrants.update(is_masked=False)
    prizes.pay_out(tourney, actor)
    champions = Entry.objects.filter(event__tourney=tourney, place=1).order_by("event")
    won = (f"{it.entrant.full_name} wins the {str(it.event).lower()}." for it in champions)
    outcome = " ".join(won) or "Nobody was left to win."
    endings.end(tourney, State.FINISHED, outcome)
    tell_everyone(tourney, actor, outcome)


def _event_to_come(tourney: Tourney) -> Event | None:
    return next((it for it in Event.objects.filter(tourney=tourney) if it.is_to_come), None)


def _save(entries: Sequence[Entry], field: str) -> None:
    """As `bulk_update`, whose CASE for each row is slow to build."""
    Entry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=[field]
    )


WAITERS["tourney"] = Waiter(
    waiting=lambda: Tourney.objects.filter(state=State.DRAWING),
    go_on=lambda tourney, beacon: _draw(tourney, beacon.mover),
    redraw=Tourney.save_news,
)
