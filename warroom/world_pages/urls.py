from django.urls import path

from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages
from warroom.world_pages import actions, views

pages = [
    path("rules/", views.rules, name="rules"),
    *action_pages(actions),
]
api = action_endpoints(actions)
