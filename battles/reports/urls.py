from django.urls import path

from battles.reports import actions, views
from battles.reports.api import TopicPost
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("topics/<int:pk>/post/", views.post, name="topic-post"),
    path("staff/outbox/", views.outbox, name="outbox"),
    *action_pages(actions),
]

api = [
    path("topics/<int:pk>/post/", TopicPost.as_view(), name="topic-post"),
    *action_endpoints(actions),
]
