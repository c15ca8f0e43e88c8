from django.urls import path

from ledgers import views
from ledgers.actions import adjustments, clock, economy, forces, movements, people, realm, shipping
from ledgers.api import views as api_views
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

_ACTIONS = (realm, people, adjustments, forces, shipping, movements, economy, clock)

pages = [
    *action_pages(*_ACTIONS),
    path("houses/", views.houses, name="houses"),
    path("houses/<slug:slug>/", views.house, name="house"),
    path("forces/<int:pk>/", views.force, name="force"),
    path("castles/<int:pk>/", views.castle, name="castle"),
    path("realm/", views.realm, name="realm"),
    path("places/<int:pk>/", views.place, name="place"),
    path("goods/", views.goods, name="goods"),
    path("clock/", views.clock, name="clock"),
    path("characters/", views.characters, name="characters"),
    path("movements/", views.movements, name="movements"),
    path("movements/<int:pk>/", views.movement, name="movement"),
    path("journal/", views.journal, name="journal"),
    path("journal/<int:pk>/", views.posting, name="posting"),
]

api = [
    path("ledgers/", api_views.Ledgers.as_view(), name="ledgers"),
    path("ledgers/<slug:slug>/", api_views.OneLedger.as_view(), name="ledger"),
    path("journal/", api_views.Journal.as_view(), name="journal"),
    path("movements/", api_views.Movements.as_view(), name="movements"),
    path("movements/<int:pk>/", api_views.OneMovement.as_view(), name="movement"),
    path("clock/", api_views.Clock.as_view(), name="clock"),
    path("goods/", api_views.Goods.as_view(), name="goods"),
    path("price-list/", api_views.Prices.as_view(), name="prices"),
    path("castles/<int:pk>/days/", api_views.CastleDays.as_view(), name="castle-days"),
    path("places/", api_views.Places.as_view(), name="places"),
    path("characters/", api_views.Characters.as_view(), name="characters"),
    *action_endpoints(*_ACTIONS),
]
