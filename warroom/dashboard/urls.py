from django.urls import path

from warroom.dashboard import characters, views

pages = [
    path("", views.home, name="home"),
    path("staff/", views.staff_desk, name="staff-desk"),
    path("staff/log/", views.staff_log, name="staff-log"),
    path("characters/<int:pk>/", characters.character, name="character"),
]

api = [path("characters/<int:pk>/", characters.OneCharacter.as_view(), name="character")]
