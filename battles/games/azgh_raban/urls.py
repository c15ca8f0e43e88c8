from django.urls import path

from battles.games.azgh_raban import actions
from battles.games.azgh_raban.api import views as api_views
from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.scene import post_of
from battles.games.azgh_raban.views import practice, records, tables, tournaments
from battles.reports import proven
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

TABLE = "tavern/tables/<int:pk>/"

pages = [
    path("tavern/", tables.tavern, name="tavern"),
    path(TABLE, tables.table, name="tavern-table"),
    path(TABLE + "live/", tables.live, name="tavern-live"),
    path(TABLE + "post/", proven.post_page, {"rows": Table, "tell": post_of}, "tavern-post"),
    path(TABLE + "check/", proven.check_page, {"rows": Table}, "tavern-check"),
    path("tavern/players/", records.records, name="tavern-records"),
    path("tavern/players/<int:pk>/", records.player, name="tavern-player"),
    path("tavern/tournaments/", tournaments.tournaments, name="tavern-tournaments"),
    path("tavern/tournaments/<int:pk>/", tournaments.tournament, name="tavern-tournament"),
    path("tavern/practice/", practice.practice, name="tavern-practice"),
    *action_pages(actions),
]

api = [
    path("tavern/tables/", api_views.Tables.as_view()),
    path(TABLE, api_views.OneTable.as_view()),
    path(TABLE + "lines/", api_views.Lines.as_view()),
    path(TABLE + "bets/", api_views.Bets.as_view()),
    path(TABLE + "post/", api_views.TablePost.as_view()),
    path(TABLE + "proof/", api_views.TableProof.as_view(), name="tavern-proof"),
    path("tavern/players/", api_views.Players.as_view()),
    path("tavern/players/<int:pk>/", api_views.OnePlayer.as_view()),
    path("tavern/tournaments/", api_views.Tournaments.as_view()),
    path("tavern/tournaments/<int:pk>/", api_views.OneTournament.as_view()),
    path("tavern/odds/", api_views.Odds.as_view()),
    *action_endpoints(actions),
]
