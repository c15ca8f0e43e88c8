from allauth.account import views as allauth
from django.urls import path

from warroom.accounts import guards, views

pages = [
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("setup/<slug:key>/", views.first_staff, name="first-staff"),
    path("demo/<slug:username>/", views.demo_sign_in, name="demo-sign-in"),
    # These stand in front of allauth's routes of the same addresses and names.
    path("accounts/email/", guards.owner_only(allauth.email), name="account_email"),
    path(
        "accounts/password/set/",
        guards.owner_only(allauth.password_set),
        name="account_set_password",
    ),
    path(
        "accounts/password/reset/",
        guards.needs_mail(allauth.password_reset),
        name="account_reset_password",
    ),
    path(
        "accounts/password/reset/done/",
        guards.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
]
