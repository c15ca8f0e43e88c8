from django.urls import path

from warroom.dashboard import views

pages = [
    path("", views.home, name="home"),
    path("staff/", views.staff_desk, name="staff-desk"),
    path("staff/log/", views.staff_log, name="staff-log"),
]
