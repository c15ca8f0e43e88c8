from django.urls import path

from warroom.accounts import views

pages = [
    path("account/", views.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("setup/<slug:key>/", views.first_staff, name="first-staff"),
    path("demo/<slug:username>/", views.demo_sign_in, name="demo-sign-in"),
]
