"""Calling a plot off, and voiding one. Its seal stays on the public list."""

from dataclasses import dataclass

from django.urls import reverse

from battles.plots import access
from battles.plots.models import Plot
from battles.plots.services.playing import postings_of
from battles.plots.services.threads import notice_key, tell_plotter
from ledgers.listener import listener
from ledgers.models import Posting
from ledgers.services.journal import HasPage
from ledgers.services.tidying import disband_the_empty
from ledgers.services.undoing import undo
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


@write_lock()
def call_off(*, actor: Member, plot: Plot) -> None:
    """No more is rolled. What it has done stands."""
    reread(plot)
    access.require_in_on(actor, plot)
    require_may_call_off(actor, plot)
    _stop(plot, Plot.State.CALLED_OFF)
    if actor != plot.plotter:
        tell_plotter(plot, f"Staff have called off your plot “{plot}”.")


def require_may_call_off(actor: Member, plot: Plot) -> None:
    """A plotter gets the same answer whether or not it has been played out."""
    if plot.state in Plot.STOPPED or plot.is_revealed:
        raise Refusal.stale("The plot is already over.")
    if actor != plot.plotter:
        if plot.state == Plot.State.PLAYED:
            raise Refusal.stale("The plot is played out. Void it to take back what it did.")
    elif not plot.is_open and access.runners_of(plot).exists():
        raise Refusal("sealed", "It is sealed, so only staff can call it off.", status=409)


@write_lock()
def void_plot(*, actor: Member, plot: Plot, reason: str) -> None:
    """`reason` goes in the journal, with nothing else of a plot that is still secret."""
    reread(plot)
    access.require_runs(actor, plot)
    require_voidable(plot)
    # One at a time, or a single posting would tie the robbed House to the robber's.
    for posting in postings_of(plot).order_by("-pk"):
        _take_back(actor, posting, reason, plot if plot.is_revealed else _Adjustment(posting.pk))
    listener().ledgers_edited(actor)
    is_news = plot.is_revealed or plot.state != Plot.State.CALLED_OFF
    _stop(plot, Plot.State.VOID)
    if plot.is_revealed:
        url = plot.get_absolute_url()
        record_staff_action(actor, f"Voided the plot “{plot}”", reason=reason, url=url)
    if is_news:
        how = "voided" if plot.is_revealed else "called off"
        tell_plotter(plot, f"Staff have {how} your plot “{plot}”.")


def require_voidable(plot: Plot) -> None:
    if plot.state == Plot.State.VOID:
        raise Refusal.stale("The plot is already void.")
    if not plot.rolls.exists():
        message = "Nothing has been rolled, so there is nothing to take back. Call it off."
        raise Refusal("not_rolled", message, status=409)


def leave_plots(member: Member) -> None:
    """A step of deleting an account. Staff play out what is sealed, if any of them can."""
    for plot in member.plots.filter(state__in=(Plot.State.OPEN, Plot.State.SEALED)):
        if plot.is_open or not access.runners_of(plot).exists():
            _stop(plot, Plot.State.CALLED_OFF)
    member.plots.update(awaits_answer=False)


@dataclass(frozen=True)
class _Adjustment:
    """What a correction is about, while the plot behind it is secret."""

    posting_id: int

    def __str__(self) -> str:
        return "a staff adjustment"

    def get_absolute_url(self) -> str:
        return reverse("posting", args=[self.posting_id])


def _take_back(actor: Member, posting: Posting, reason: str, about: HasPage) -> None:
    touched = undo(posting, actor=actor, reason=reason, about=about)
    disband_the_empty([it.pk for it in touched])
    if isinstance(about, _Adjustment):
        record_staff_action(actor, f"Took back {about}", reason=reason)


def _stop(plot: Plot, state: str) -> None:
    plot.state, plot.awaits_answer = state, False
    plot.save(update_fields=["state", "awaits_answer"])
    withdraw_notices(notice_key(plot))
