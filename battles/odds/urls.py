from django.urls import path

from battles.odds import views
from battles.odds.api import ScenarioOdds, TopicOdds
from battles.odds.sandbox import sandbox

pages = [
    path("sandbox/", sandbox, name="sandbox"),
    path("topics/<int:pk>/odds/", views.breach, name="breach-odds"),
    path("topics/<int:pk>/engagements/<int:number>/odds/", views.odds, name="odds"),
    path(
        "topics/<int:pk>/engagements/<int:number>/odds/history/", views.history, name="odds-history"
    ),
]

api = [
    path("odds/", ScenarioOdds.as_view(), name="odds"),
    path("topics/<int:pk>/odds/", TopicOdds.as_view(), name="topic-odds"),
]
