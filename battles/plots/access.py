"""Who may see a plot, and who runs it. Holders change, so nothing here is stored."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from battles.plots.models import Plot, Post, Seal
from battles.rules.plots import Effect
from ledgers.access import Sight
from ledgers.selectors.forces import listed_characters
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal

_NOTHING = Q(pk__in=[])


def _run_by(member: Member | None) -> Q:
    if member is None or not member.is_staff:
        return _NOTHING
    aimed_at_them = Plot.objects.filter(
        Q(target_house__holders=member)
        | Q(target_character__house__holders=member)
        | Q(target_character__player=member),
        is_kept_from_target=True,
    )
    return ~Q(plotter=member) & ~Q(pk__in=aimed_at_them.values("pk"))


def _known_to(member: Member | None) -> Q:
    return Q(plotter=member) | _run_by(member) if member else _NOTHING


def plots_run_by(viewer: Viewer) -> QuerySet[Plot]:
    return Plot.objects.filter(_run_by(viewer.member))


def private_plots(viewer: Viewer) -> QuerySet[Plot]:
    """Those whose thread the viewer is in."""
    return Plot.objects.filter(_known_to(viewer.member))


def revealed_plots(viewer: Viewer) -> QuerySet[Plot]:
    return Plot.objects.filter(revealed_at__isnull=False)


def visible_plots(viewer: Viewer) -> QuerySet[Plot]:
    return Plot.objects.filter(_known_to(viewer.member) | Q(revealed_at__isnull=False))


def runs(member: Member | None, plot: Plot) -> bool:
    return plots_run_by(Viewer(member)).filter(pk=plot.pk).exists()


def is_in_on(member: Member | None, plot: Plot) -> bool:
    return private_plots(Viewer(member)).filter(pk=plot.pk).exists()


def sees(member: Member | None, plot: Plot) -> bool:
    return plot.is_revealed or is_in_on(member, plot)


def victims_of(plot: Plot) -> QuerySet[Member]:
    """Whoever holds the target's House or plays the target."""
    aimed_at = _NOTHING
    if plot.target_house_id:
        aimed_at |= Q(houses=plot.target_house_id)
    if target := plot.target_character_id:
        aimed_at |= Q(houses__characters=target) | Q(characters=target)
    return Member.objects.filter(aimed_at, is_active=True).distinct()


def runners_of(plot: Plot) -> QuerySet[Member]:
    staff = Member.objects.filter(is_staff=True, is_active=True).exclude(pk=plot.plotter_id)
    return staff.exclude(pk__in=victims_of(plot)) if plot.is_kept_from_target else staff


def visible_posts(viewer: Viewer, plot: Plot) -> QuerySet[Post]:
    if runs(viewer.member, plot):
        return plot.posts.all()
    return (
        plot.posts.filter(is_to_victim=False)
        if viewer.member == plot.plotter
        else plot.posts.none()
    )


def state_told(plot: Plot, *, is_runner: bool) -> Plot.State:
    """That a plot is played out, or was voided, would tell the plotter of its rolls."""
    if is_runner or plot.is_revealed:
        return Plot.State(plot.state)
    if plot.state in Plot.STOPPED:
        return Plot.State.CALLED_OFF
    return Plot.State.OPEN if plot.is_open else Plot.State.SEALED


def state_listed(seal: Seal) -> Plot.State:
    return state_told(seal.plot, is_runner=False)


def sees_result(viewer: Viewer) -> Callable[[Effect], bool]:
    """What came of an effect tells of the ledgers that it touched."""
    sight = Sight.of(viewer)

    def is_seen(effect: Effect) -> bool:
        houses = [it.id for it in (effect.from_house, effect.to_house) if it]
        if any((pk in sight.listed) != sight.sees_only_those for pk in houses):
            return False
        known = listed_characters(viewer)
        return not effect.character or known.filter(pk=effect.character.id).exists()

    return (lambda effect: True) if sight.is_whole else is_seen


def require_in_on(member: Member, plot: Plot) -> None:
    if not is_in_on(member, plot):
        raise _turned_away(member, plot, "Only the plotter and the staff who run it can do that.")


def require_runs(member: Member, plot: Plot) -> None:
    if not runs(member, plot):
        why = "Only the staff who run this plot can do that, and nobody runs their own."
        raise _turned_away(member, plot, why)


def require_plotter(member: Member, plot: Plot) -> None:
    if member.pk != plot.plotter_id:
        raise _turned_away(member, plot, "Only the plotter can do that.")


def _turned_away(member: Member, plot: Plot, why: str) -> Refusal:
    if sees(member, plot):
        return Refusal.forbidden(why)
    return Refusal("not_found", "Not found.", status=404)
