from django.urls import path

from battles.rulebook import actions, views
from battles.rulebook.api import RulesAsFile, RulesInForce
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("rules/bonuses/", views.bonuses, name="own-bonuses"),
    path("rules/file/", views.download, name="rules-file"),
    path("rules/upload/", views.upload, name="upload-rules"),
    *action_pages(actions),
]
api = [
    path("rules/", RulesInForce.as_view(), name="rules"),
    path("rules/file/", RulesAsFile.as_view(), name="rules-file"),
    *action_endpoints(actions),
]
