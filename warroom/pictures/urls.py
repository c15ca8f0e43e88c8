from django.urls import path

from warroom.pictures import actions, views
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    *action_pages(actions),
    path("pictures/<slug:digest>/<slug:name>.webp", views.picture, name="picture"),
]

api = action_endpoints(actions)
