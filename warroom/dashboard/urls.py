from django.urls import path

from warroom.dashboard import calendar, characters, views
from warroom.dashboard.chronicle import views as chronicle
from warroom.dashboard.chronicle.api import Chronicle, ChroniclePost
from warroom.dashboard.chronicle.feed import feed
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages
from warroom.world_pages import calendar_actions

pages = [
    path("", views.home, name="home"),
    path("staff/", views.staff_desk, name="staff-desk"),
    path("staff/log/", views.staff_log, name="staff-log"),
    path("characters/<int:pk>/", characters.character, name="character"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/post/", chronicle.post, name="chronicle-post"),
    path("chronicle/feed.atom", feed, name="chronicle-feed"),
    *action_pages(calendar_actions),
]

api = [
    path("characters/<int:pk>/", characters.OneCharacter.as_view(), name="character"),
    path("calendar/", calendar.WorldCalendar.as_view(), name="calendar"),
    path("chronicle/", Chronicle.as_view(), name="chronicle"),
    path("chronicle/post/", ChroniclePost.as_view(), name="chronicle-post"),
    *action_endpoints(calendar_actions),
]
