from django.urls import path

from battles.reports import proven
from battles.rolls import actions, views
from battles.rolls.access import visible_rolls
from battles.rolls.actions import rolling, staff
from battles.rolls.api import views as api_views
from battles.rolls.reports import post_of
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

ROLL = "rolls/<int:pk>/"

(_make_roll,) = action_pages(rolling)

pages = [
    path("rolls/", views.rolls, {"submit": _make_roll.callback}, "rolls"),
    path(ROLL, views.roll, name="free-roll"),
    path(ROLL + "post/", proven.post_page, {"rows": visible_rolls, "tell": post_of}, "roll-post"),
    path(ROLL + "post/all/", views.post_of_all_lines, name="roll-post-all"),
    path(ROLL + "check/", proven.check_page, {"rows": visible_rolls}, "roll-check"),
    path("rolls/members/<int:pk>/", views.member_rolls, name="member-rolls"),
    path("rolls/tables/", views.tables, name="outcome-tables"),
    path("rolls/tables/<int:pk>/", views.table, name="outcome-table"),
    _make_roll,
    *action_pages(staff),
]

api = [
    path("rolls/", api_views.Rolls.as_view()),
    path(ROLL, api_views.OneRoll.as_view()),
    path(ROLL + "post/", api_views.RollPost.as_view()),
    path(ROLL + "proof/", api_views.RollProof.as_view(), name="roll-proof"),
    path("rolls/next/", api_views.OwnSeries.as_view()),
    path("rolls/members/<int:pk>/", api_views.MemberSeries.as_view()),
    path("rolls/tables/", api_views.Tables.as_view()),
    path("rolls/tables/<int:pk>/", api_views.OneTable.as_view()),
    *action_endpoints(actions),
]
