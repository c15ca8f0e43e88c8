from django.urls import path

from battles.plots import actions, views
from battles.plots.access import revealed_plots
from battles.plots.actions.base import PLOT
from battles.plots.api import views as api_views
from battles.plots.selectors.scene import post_of
from battles.reports import proven
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("plots/", views.plots, name="plots"),
    path("plots/seals/", views.seals, name="plot-seals"),
    path(PLOT, views.plot, name="plot"),
    path(PLOT + "post/", proven.post_page, {"rows": revealed_plots, "tell": post_of}, "plot-post"),
    path(PLOT + "check/", proven.check_page, {"rows": revealed_plots}, "plot-check"),
    *action_pages(actions),
]

api = [
    path("plots/", api_views.Plots.as_view()),
    path("plots/seals/", api_views.Seals.as_view()),
    path(PLOT, api_views.OnePlot.as_view()),
    path(PLOT + "thread/", api_views.Thread.as_view()),
    path(PLOT + "post/", api_views.PlotPost.as_view()),
    path(PLOT + "proof/", api_views.PlotProof.as_view(), name="plot-proof"),
    *action_endpoints(actions),
]
