from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.plots import access
from battles.plots.models import Outcome, Plot, Step
from battles.plots.options import options_for
from battles.plots.selectors import lists
from battles.plots.selectors.scene import steps_shown
from battles.plots.services.threads import require_may_plot
from warroom.accounts.viewer import Viewer
from warroom.core.options import why_not
from warroom.web.paging import page_of

_PAGE = 25


def plots(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    member, rows = viewer.member, lists.listed_plots(viewer)
    tabs = {"revealed": ("Revealed", rows.filter(revealed_at__isnull=False))}
    if member:
        tabs = {"own": ("Yours", rows.filter(plotter=member))} | tabs
    if viewer.is_staff:
        run = access.plots_run_by(viewer).filter(revealed_at=None)
        tabs = {"run": ("To run", lists.listed(viewer, run))} | tabs
    tab = request.GET.get("show", "")
    if tab not in tabs:
        tab = next((name for name, (_, it) in tabs.items() if it.exists()), "revealed")
    page = page_of(tabs[tab][1], request, _PAGE)
    context = {
        "tabs": [(name, label) for name, (label, _) in tabs.items()],
        "tab": tab,
        "page": page,
        "rows": [(it, access.state_told(it, is_runner=tab == "run")) for it in page.rows],
        "why_no_more": why_not(require_may_plot, member) if member else "",
    }
    return render(request, "plots/plots.html", context)


def seals(request: HttpRequest) -> HttpResponse:
    page = page_of(lists.listed_seals(), request, _PAGE)
    rows = [(it, access.state_listed(it)) for it in page.rows]
    return render(request, "plots/seals.html", {"page": page, "rows": rows})


def plot(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    viewer = Viewer.of(request)
    found = get_object_or_404(access.visible_plots(viewer), pk=pk)
    is_runner, is_plotter = access.runs(viewer.member, found), viewer.member == found.plotter
    steps, options = steps_shown(viewer, found), options_for(viewer.member, found)
    context = {
        "plot": found,
        "state": access.state_told(found, is_runner=is_runner),
        "is_runner": is_runner,
        "is_plotter": is_plotter,
        "is_stranded": is_plotter and not access.runners_of(found).exists(),
        "steps": steps,
        "last": next((it for it in reversed(steps) if it.rolled), None),
        "posts": access.visible_posts(viewer, found),
        "options": [it for it in options if not it.is_dangerous],
        "drafting": [it for it in options if it.action in ("add-plot-step", "seal-plot")],
        "dangers": [it for it in options if it.is_dangerous],
    }
    return render(request, "plots/plot.html", context, status=status)


def plot_of(subject: Plot | Step | Outcome) -> Plot:
    if isinstance(subject, Outcome):
        return subject.step.plot
    return subject.plot if isinstance(subject, Step) else subject


def page_about(request: HttpRequest, subject: Plot | Step | Outcome, status: int) -> HttpResponse:
    return plot(request, plot_of(subject).pk, status)
