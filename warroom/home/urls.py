from django.urls import path

from warroom.home import views
from warroom.home.members import urls as members

pages = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("staff/", views.staff_desk, name="staff-desk"),
    path("staff/log/", views.staff_log, name="staff-log"),
    path("members/", views.members, name="members"),
    *members.pages,
]
