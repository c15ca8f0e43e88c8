"""Each free roll against its proof, and each series for a missing roll or a swapped secret."""

from collections import Counter
from collections.abc import Iterator

from battles.dice.derived import commitment_to
from battles.proofs.checks import digest_of
from battles.rolls.models import OutcomeTable, Roll, Series
from warroom.ops.audit.proofs import why_unproven

_AT_ONCE = 50


def faults(checked: Counter[str]) -> Iterator[str]:
    for series in Series.objects.select_related("member").order_by("pk").iterator():
        last = None
        rolls = series.rolls.select_related("outcomes", "post", "beacon").defer(
            "post__body", "post__html"
        )
        for roll in rolls.order_by("number").iterator(_AT_ONCE):
            checked["rolls"] += 1
            for fault in (*_of_roll(roll, series), *_of_link(last, roll)):
                yield f"Roll {roll.pk} ({roll}): {fault}"
            last = roll
        for fault in _of_end(series, last):
            yield f"Series {series.pk} of {series.member}'s rolls: {fault}"
    for table in OutcomeTable.objects.select_related("outcomes").iterator(_AT_ONCE):
        if digest_of(table.outcomes.rows_data) != table.outcomes.digest:
            yield f"Outcome table {table.pk} ({table}): its rows are not those that staff saved."


def _of_roll(roll: Roll, series: Series) -> Iterator[str]:
    try:
        proof = roll.proof_data
    except (KeyError, TypeError, ValueError):
        yield "what is stored as its result is damaged."
        return
    if proof is None:
        if not (roll.beacon and roll.beacon.is_pending):
            yield "it has no result, and waits for nothing."
        return
    yield from why_unproven(proof)
    if digest_of(proof) != roll.digest:
        yield "its proof is not the one that was published under its digest."
    if (roll.actor_id, proof["hidden_topic"]) != (series.member_id, series.topic_id):
        yield "it is in another's series."
    if roll.topic_id != (roll.post.topic_id if roll.post else None):
        yield "its topic is not its post's."


def _of_link(last: Roll | None, roll: Roll) -> Iterator[str]:
    expected = last.number + 1 if last else 1
    if roll.number != expected:
        yield f"roll {expected} should come before it, and is missing."
    elif last and last.line < last.lines:
        shared = ("commitment", "phrase_digest", "next_commitment", "lines", "beacon_id")
        if roll.line != last.line + 1 or any(
            getattr(roll, it) != getattr(last, it) for it in shared
        ):
            yield "it does not share the secret and phrase of the line before it."
    elif roll.line != 1:
        yield "it starts a new secret, but is not a first line."
    elif last and roll.commitment != last.next_commitment:
        yield "its secret is not the one that the roll before it committed to."


def _of_end(series: Series, last: Roll | None) -> Iterator[str]:
    found, to_come = (last.number, last.lines - last.line) if last else (0, 0)
    if series.count != found or to_come:
        yield f"it should have {max(series.count, found + to_come)} rolls, but ends at {found}."
    elif last and commitment_to(series.next_secret) != last.next_commitment:
        yield "its next secret is not the one that its last roll committed to."
