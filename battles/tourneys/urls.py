from django.urls import path

from battles.reports.proven import check_page, post_page
from battles.tourneys import actions
from battles.tourneys.access import visible_duels
from battles.tourneys.actions.duels import DUEL
from battles.tourneys.actions.running import TOURNEY
from battles.tourneys.api import views as api_views
from battles.tourneys.models import Tourney
from battles.tourneys.selectors.posts import post_of_duel, post_of_tourney
from battles.tourneys.views import duels, tourneys
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("duels/", duels.duels, name="duels"),
    path(DUEL, duels.duel, name="duel"),
    path(DUEL + "live/", duels.live, name="duel-live"),
    path(DUEL + "post/", post_page, {"rows": visible_duels, "tell": post_of_duel}, "duel-post"),
    path(DUEL + "check/", check_page, {"rows": visible_duels}, "duel-check"),
    path("tourneys/", tourneys.tourneys, name="tourneys"),
    path(TOURNEY, tourneys.tourney, name="tourney"),
    path(TOURNEY + "live/", tourneys.live, name="tourney-live"),
    path(TOURNEY + "matches/<int:number>/", tourneys.match, name="tourney-match"),
    path(TOURNEY + "post/", post_page, {"rows": Tourney, "tell": post_of_tourney}, "tourney-post"),
    path(TOURNEY + "check/", check_page, {"rows": Tourney}, "tourney-check"),
    *action_pages(actions),
]

api = [
    path("duels/", api_views.Duels.as_view()),
    path(DUEL, api_views.OneDuel.as_view()),
    path(DUEL + "post/", api_views.DuelPost.as_view()),
    path(DUEL + "proof/", api_views.DuelProof.as_view(), name="duel-proof"),
    path("tourneys/", api_views.Tourneys.as_view()),
    path(TOURNEY, api_views.OneTourney.as_view()),
    path(TOURNEY + "matches/", api_views.Matches.as_view()),
    path(TOURNEY + "post/", api_views.TourneyPost.as_view()),
    path(TOURNEY + "proof/", api_views.TourneyProof.as_view(), name="tourney-proof"),
    *action_endpoints(actions),
]
