from django.urls import path

from battles.games.beer_cart import actions, views
from battles.games.beer_cart import api as api_views
from battles.games.beer_cart.actions import MATCH
from battles.games.beer_cart.models import Match
from battles.games.beer_cart.selectors import post_of
from battles.reports import proven
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("beer-cart/", views.lobby, name="cart-lobby"),
    path("beer-cart/dice/", views.table_dice, name="cart-dice"),
    path(MATCH, views.match, name="cart-match"),
    path(MATCH + "live/", views.live, name="cart-live"),
    path(MATCH + "judge/", views.judge, name="cart-judge"),
    path(MATCH + "post/", proven.post_page, {"rows": Match, "tell": post_of}, "cart-post"),
    path(MATCH + "check/", proven.check_page, {"rows": Match}, "cart-check"),
    *action_pages(actions),
]

api = [
    path("beer-cart/games/", api_views.Matches.as_view()),
    path(MATCH, api_views.OneMatch.as_view()),
    path(MATCH + "log/", api_views.Log.as_view()),
    path(MATCH + "post/", api_views.MatchPost.as_view()),
    path(MATCH + "proof/", api_views.MatchProof.as_view(), name="cart-proof"),
    *action_endpoints(actions),
]
