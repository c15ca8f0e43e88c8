from django.urls import path

from battles import actions, views
from battles.api import views as api_views
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("topics/", views.topics, name="topics"),
    path("topics/<int:pk>/", views.topic, name="topic"),
    path("topics/<int:pk>/engagements/<int:number>/", views.topic, name="engagement"),
    path("topics/<int:pk>/live/", views.live, name="topic-live"),
    path("wars/<int:pk>/", views.war, name="war"),
    *action_pages(actions),
]

api = [
    path("topics/", api_views.Topics.as_view(), name="topics"),
    path("topics/<int:pk>/", api_views.OneTopic.as_view(), name="topic"),
    path("topics/<int:pk>/turns/", api_views.Turns.as_view(), name="turns"),
    path("wars/", api_views.Wars.as_view(), name="wars"),
    path("wars/<int:pk>/", api_views.OneWar.as_view(), name="war"),
    *action_endpoints(actions),
]
