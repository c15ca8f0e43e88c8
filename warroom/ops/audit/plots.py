"""Holding each plot to its seal, its dice and its postings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Max, Sum
from pydantic import ValidationError

from battles.plots.models import Plot, Seal, StepRoll
from battles.proofs.checks import digest_of
from battles.proofs.plot import FORMAT
from ledgers.models import Cause, Posting
from warroom.ops.audit.proofs import differences, why_unproven

Postings = dict[str, list[Any]]  # by source


def faults(checked: Counter[str]) -> Iterator[str]:
    seals = Seal.objects.aggregate(count=Count("number"), last=Max("number", default=0))
    if seals["count"] != seals["last"]:
        yield f"The list of plots' seals runs to {seals['last']}, but has {seals['count']}."
    postings: Postings = defaultdict(list)
    posted = Posting.objects.filter(source__startswith="plot:")
    for it in posted.annotate(net=Sum("entries__change", default=0)):
        postings[it.source].append(it)
    plots = Plot.objects.select_related("seal").prefetch_related("rolls")
    for plot in plots.iterator(50):
        checked["plots"] += 1
        # By number alone, since whoever runs the audit may be its target.
        yield from (f"Plot {plot.pk}: {it}" for it in _faults_of_plot(plot, postings))
    for left in postings.values():
        yield from (f"Posting {it.pk} is for a plot's step that was not rolled." for it in left)


def _faults_of_plot(plot: Plot, postings: Postings) -> Iterator[str]:
    rolls = list(plot.rolls.all())
    for roll in rolls:
        yield from _faults_of_effect(plot, roll, postings)
    if not plot.was_sealed:
        if rolls or plot.is_revealed or plot.state not in (Plot.State.OPEN, Plot.State.CALLED_OFF):
            yield "it has no seal."
        return
    seal = plot.seal
    try:
        is_over = seal.plan.is_over_after([it.rolled for it in rolls])
    except (ValidationError, IndexError):
        yield "its stored steps and rolls cannot be read."
        return
    stored = {
        "format": FORMAT,
        **plot.beacon_in_proof,
        "number": seal.number,
        "seal": seal.digest,
        "salt": seal.salt,
        "commitment": plot.commitment,
        "secret": plot.secret,
        "phrases": [plot.phrase, seal.phrase],
        "plan": seal.plan_data,
        "rolls": [it.rolled_data for it in rolls],
        "ending": "played" if is_over else "called_off",
    }
    if unproven := why_unproven(stored):
        # The verifier's words would quote its dice and outcomes.
        yield from unproven if plot.is_revealed else ["its steps or dice are not those sealed."]
    if plot.state not in (*Plot.STOPPED, Plot.State.PLAYED if is_over else Plot.State.SEALED):
        yield f"it is “{plot.get_state_display()}”, which its seal and rolls do not bear out."
    if plot.is_revealed:
        yield from differences(stored, plot.proof_data or {})
        if plot.digest != digest_of(plot.proof_data):
            yield "its digest is not that of its proof."
    elif plot.proof_data is not None:
        yield "it has a proof, but is not revealed."
    for roll in rolls:
        effect = seal.plan.steps[roll.number - 1].outcome_of(roll.rolled).effect
        if bool(effect) != bool(roll.result) or roll.taken > (effect.amount if effect else 0):
            yield f"what step {roll.number} did is not the effect that was sealed."


def _faults_of_effect(plot: Plot, roll: StepRoll, postings: Postings) -> Iterator[str]:
    due = (
        (roll.source, roll.took_effect, -roll.taken),
        (roll.payment_source, roll.is_paid, roll.taken),
    )
    for source, is_due, net in due:
        found = postings.pop(source, [])
        if len(found) != is_due:
            yield f"step {roll.number} has {len(found)} postings where {is_due:d} should be."
        for it in found:
            if it.net != net:
                yield f"posting {it.pk} moves {it.net:+,}, but step {roll.number} moved {net:+,}."
            if (it.undone_by_id is not None) != (plot.state == Plot.State.VOID):
                yield f"posting {it.pk} must be undone if the plot is void, and only then."
            if (it.cause == Cause.PLOT or bool(it.label or it.url)) != plot.is_revealed:
                yield f"posting {it.pk} must name the plot once it is revealed, and only then."
