from django.urls import path

from battles import views
from battles.actions import lineups, parley, sieges, tallies, turns, typed
from battles.api import views as api_views
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

_ACTIONS = (lineups, parley, tallies, turns, typed, sieges)

pages = [
    path("topics/", views.topics, name="topics"),
    path("topics/<int:pk>/", views.topic, name="topic"),
    path("topics/<int:pk>/engagements/<int:number>/", views.topic, name="engagement"),
    path("topics/<int:pk>/live/", views.live, name="topic-live"),
    *action_pages(*_ACTIONS),
]

api = [
    path("topics/", api_views.Topics.as_view(), name="topics"),
    path("topics/<int:pk>/", api_views.OneTopic.as_view(), name="topic"),
    path("topics/<int:pk>/turns/", api_views.Turns.as_view(), name="turns"),
    *action_endpoints(*_ACTIONS),
]
