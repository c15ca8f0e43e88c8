from django.urls import path

from warroom.members import actions, tokens, views
from warroom.web.pages import action_pages

# Pages only: an API token must not be enough to take over an account or to end one.
pages = [
    path("members/", views.members, name="members"),
    path("account/", tokens.account, name="account"),
    path("account/delete/", views.delete_own_account, name="delete-own-account"),
    path("account/reset/", views.use_reset_link, name="use-reset-link"),
    path("members/<str:username>/reset/", views.issue_reset_link, name="issue-reset-link"),
    *action_pages(actions),
]
