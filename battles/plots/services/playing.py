"""Rolling a sealed plot's steps, and revealing it."""

from django.db.models import QuerySet
from django.utils import timezone

from battles.dice.derived import DerivedDice
from battles.plots import access
from battles.plots.models import Plot, StepRoll
from battles.plots.services import effects
from battles.plots.services.threads import notice_key
from battles.proofs.checks import digest_of
from battles.proofs.plot import FORMAT, Proof
from battles.rules.plots import Effect
from ledgers.models import Cause, Posting
from ledgers.services.journal import require_clock_not_held
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify, withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by
from warroom.world.services import record_staff_action


@write_lock()
def roll_step(*, actor: Member, plot: Plot, step: int) -> StepRoll:
    """`step` is the number that was seen to be next. Nobody is told."""
    reread(plot)
    access.require_runs(actor, plot)
    earlier = [it.rolled for it in plot.rolls.all()]
    if plot.state == Plot.State.SEALED and step != len(earlier) + 1:
        raise Refusal.stale(f"Step {len(earlier) + 1} is next, and not step {step}.")
    require_rollable(plot)
    plan = plot.seal.plan
    rolled = plan.roll_step(step, DerivedDice(plot.secret, plot.seal.phrases, plot.signature))
    roll = plot.rolls.create(
        **signed_by(actor), number=step, rolled_data=rolled.model_dump(mode="json")
    )
    if effect := plan.steps[step - 1].outcome_of(rolled).effect:
        effects.carry_out(actor, roll, effect)
    if plan.is_over_after([*earlier, rolled]):
        plot.state = Plot.State.PLAYED
        plot.save(update_fields=["state"])
    return roll


def require_rollable(plot: Plot) -> None:
    if plot.is_open:
        raise Refusal("not_sealed", "Seal the steps before any die.", status=409)
    if plot.state != Plot.State.SEALED:
        raise Refusal.stale(
            f"The plot is {plot.get_state_display().lower()}, so nothing is rolled."
        )
    plot.require_beacon_answered()
    effects.require_within_reach(plot.seal.plan.steps[plot.rolls.count()])


@write_lock()
def reveal_plot(*, actor: Member, plot: Plot) -> None:
    reread(plot)
    access.require_runs(actor, plot)
    require_revealable(plot)
    for roll, effect in _unpaid(plot):
        effects.pay(actor, roll, effect)
    plot.revealed_at, plot.proof_data = timezone.now(), _proof_of(plot).model_dump(mode="json")
    plot.digest, plot.awaits_answer = digest_of(plot.proof_data), False
    plot.save()
    url = plot.get_absolute_url()
    postings_of(plot).update(cause=Cause.PLOT, label=plot.title, url=url)
    record_staff_action(actor, f"Revealed the plot “{plot}”, seal {plot.seal.number}", url=url)
    withdraw_notices(notice_key(plot))
    told = [plot.plotter, *access.victims_of(plot)]
    notify(told, f"The plot “{plot}” is revealed.", url, but=actor)


def require_revealable(plot: Plot) -> None:
    if plot.is_revealed:
        raise Refusal.stale("The plot is already revealed.")
    if not plot.was_sealed:
        raise Refusal("not_sealed", "Only a plot that was sealed can be revealed.", status=409)
    if plot.state == Plot.State.SEALED:
        message = "Its secret would foretell the steps that are left. Roll them, or call it off."
        raise Refusal("under_way", message, status=409)
    if _unpaid(plot):
        require_clock_not_held()


def postings_of(plot: Plot) -> QuerySet[Posting]:
    sources = [name for it in plot.rolls.all() for name in (it.source, it.payment_source)]
    return Posting.objects.filter(source__in=sources)


def _unpaid(plot: Plot) -> list[tuple[StepRoll, Effect]]:
    """The goods that wait for the reveal."""
    rolls = [] if plot.state == Plot.State.VOID else plot.rolls.filter(taken__gt=0)
    found = ((it, plot.seal.plan.steps[it.number - 1].outcome_of(it.rolled).effect) for it in rolls)
    return [(roll, effect) for roll, effect in found if effect and effect.waits_for_reveal]


def _proof_of(plot: Plot) -> Proof:
    seal, rolls = plot.seal, tuple(it.rolled for it in plot.rolls.all())
    return Proof(
        format=FORMAT,
        beacon=plot.proven_round,
        number=seal.number,
        seal=seal.digest,
        salt=seal.salt,
        commitment=plot.commitment,
        secret=plot.secret,
        phrases=seal.phrases,
        plan=seal.plan,
        rolls=rolls,
        ending="played" if seal.plan.is_over_after(rolls) else "called_off",
    )
