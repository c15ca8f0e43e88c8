"""Checking duels and tourneys: their proofs, and that prizes and fates were posted exactly once."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from battles.tourneys.models import Duel, Entry, Tourney
from battles.tourneys.selectors.proofs import gather_proof
from ledgers import models as ledgers
from warroom.ops.audit.proofs import differences, why_unproven

Fates = Counter[tuple[int, str]]  # by character and harm


def faults(checked: Counter[str]) -> Iterator[str]:
    for duel in Duel.objects.order_by("pk").select_related("challenger", "opponent").iterator(50):
        checked["duels"] += 1
        yield from (f"Duel {duel.pk} ({duel}): {it}" for it in _of_duel(duel))
    for tourney in Tourney.objects.order_by("pk").iterator(10):
        checked["tourneys"] += 1
        yield from (f"Tourney {tourney.pk} ({tourney}): {it}" for it in _of_tourney(tourney))


def _of_duel(duel: Duel) -> Iterator[str]:
    yield from _of_its_proof(duel)
    fates = [fate for played in duel.rounds for fate in played.fates]
    if duel.winner != (duel.pair[1 - fates[0].who] if fates else None):
        yield "its winner is not that of its rounds."
    standing = (it for it in fates if it.harm != "unhurt" and duel.state != Duel.State.VOID)
    yield from _misposted_fates(duel, Counter((duel.pair[it.who].pk, it.harm) for it in standing))


def _of_tourney(tourney: Tourney) -> Iterator[str]:
    yield from _of_its_proof(tourney)
    if tourney.state == Tourney.State.VOID:
        yield from (f"it is void, but posting {it.pk} stands." for it in tourney.postings)
        return
    yield from _misposted_fates(tourney, _fates_in(tourney))
    yield from _misposted_prizes(tourney)


def _of_its_proof(contest: Duel | Tourney) -> Iterator[str]:
    if contest.is_over and (stored := gather_proof(contest)):
        del stored["was_stopped"]  # one that is voided after its end keeps the proof that it had
        yield from why_unproven(contest.proof_data) or differences(stored, contest.proof_data)


def _fates_in(tourney: Tourney) -> Fates:
    """From the matches' own dice, and not from what was noted beside them."""
    entries = Entry.objects.filter(event__tourney=tourney)
    characters = {it[:2]: it[2] for it in entries.values_list("event", "lot", "entrant__character")}
    return Counter(
        (pk, fate.harm)
        for played in tourney.matches.all()
        if (match := played.match).record
        for fate in match.record.fates
        if fate.harm != "unhurt" and (pk := characters[played.event_id, match.came[fate.who]])
    )


def _misposted_fates(contest: Duel | Tourney, due: Fates) -> Iterator[str]:
    imprints = ledgers.Imprint.objects.filter(posting__in=contest.postings)
    deaths = imprints.filter(model="character", after__state="dead")
    injuries = ledgers.Injury.objects.filter(
        pk__in=imprints.filter(model="injury").values("row_id")
    )
    posted: Fates = Counter((it.row_id, "dead") for it in deaths)
    posted.update((it.character_id, "maimed" if it.is_maiming else "wounded") for it in injuries)
    for pk, harm in sorted(due.keys() | posted.keys()):
        if due[pk, harm] != posted[pk, harm]:
            times = f"{due[pk, harm]} times by the dice, and {posted[pk, harm]} in the journal"
            yield f"character {pk} is {harm} {times}."


def _misposted_prizes(tourney: Tourney) -> Iterator[str]:
    due: Counter[int | None] = Counter({tourney.host_id: tourney.returned - tourney.purse})
    for house, won in Entry.objects.filter(event__tourney=tourney).values_list("paid_to", "won"):
        due[house] += won if house else 0
    lines = ledgers.Entry.objects.filter(posting__in=tourney.postings, resource=tourney.good.slug)
    sums = lines.order_by().values_list("house").annotate(net=Sum("change"))
    posted: Counter[int | None] = Counter(dict(sums))
    for pk in {**due, **posted}:
        if due[pk] != posted[pk]:
            yield f"House {pk} is due {due[pk]:+,}, but the journal has {posted[pk]:+,}."
