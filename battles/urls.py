from django.urls import path

from battles import actions
from battles.api import declarations as api_declarations
from battles.api import views as api_views
from battles.reports import urls as reports
from battles.views import checking, declarations, replays, topics
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    path("topics/", topics.topics, name="topics"),
    path("topics/<int:pk>/", topics.topic, name="topic"),
    path("topics/<int:pk>/engagements/<int:number>/", topics.topic, name="engagement"),
    path("topics/<int:pk>/engagements/<int:number>/replay/", replays.replay, name="replay"),
    path("topics/<int:pk>/live/", topics.live, name="topic-live"),
    path("wars/<int:pk>/", topics.war, name="war"),
    path("topics/<int:pk>/check/", checking.check_topic, name="check-topic"),
    path("revisions/<int:pk>/", checking.revision, name="revision"),
    path("verify/", checking.verify_page, name="verify"),
    path("dice/", checking.dice, name="fairness"),
    path("contacts/", declarations.contacts, name="contacts"),
    path("declarations/", declarations.declarations, name="declarations"),
    path("declarations/<int:pk>/", declarations.declaration, name="declaration"),
    *action_pages(actions),
    *reports.pages,
]

api = [
    path("topics/", api_views.Topics.as_view(), name="topics"),
    path("topics/<int:pk>/", api_views.OneTopic.as_view(), name="topic"),
    path("topics/<int:pk>/turns/", api_views.Turns.as_view(), name="turns"),
    path("wars/", api_views.Wars.as_view(), name="wars"),
    path("wars/<int:pk>/", api_views.OneWar.as_view(), name="war"),
    path("topics/<int:pk>/proof/", api_views.Proof.as_view(), name="proof"),
    path("contacts/", api_declarations.Contacts.as_view(), name="contacts"),
    path("declarations/", api_declarations.Declarations.as_view(), name="declarations"),
    path("declarations/<int:pk>/", api_declarations.OneDeclaration.as_view(), name="declaration"),
    *action_endpoints(actions),
    *reports.api,
]
