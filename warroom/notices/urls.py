from django.urls import path

from warroom.notices import views

pages = [
    path("notices/", views.notices, name="notices"),
    path("notices/mail/", views.mail_wish, name="mail-wish"),
]
