from django.urls import path

from ledgers import actions
from ledgers.api import dues as dues_api
from ledgers.api import views as api_views
from ledgers.views import captives, dues, forces, houses, journal, movements, realm
from warroom.web.endpoints import action_endpoints
from warroom.web.pages import action_pages

pages = [
    *action_pages(actions),
    path("houses/", houses.houses, name="houses"),
    path("houses/<slug:slug>/", houses.house, name="house"),
    path("forces/<int:pk>/", forces.force, name="force"),
    path("castles/<int:pk>/", forces.castle, name="castle"),
    path("realm/", realm.realm, name="realm"),
    path("places/<int:pk>/", realm.place, name="place"),
    path("goods/", realm.goods, name="goods"),
    path("upkeep-rates/", dues.upkeep_rates, name="upkeep-rates"),
    path("clock/", realm.clock, name="clock"),
    path("characters/", realm.characters, name="characters"),
    path("skills/", realm.skills, name="skills"),
    path("movements/", movements.movements, name="movements"),
    path("movements/<int:pk>/", movements.movement, name="movement"),
    path("forces/<int:pk>/route/", movements.route, name="route"),
    path("captives/", captives.captives, name="captives"),
    path("deals/<int:pk>/", captives.deal, name="deal"),
    path("petitions/<int:pk>/", captives.petition, name="petition"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<int:pk>/", journal.posting, name="posting"),
]

api = [
    path("ledgers/", api_views.Ledgers.as_view(), name="ledgers"),
    path("ledgers/<slug:slug>/", api_views.OneLedger.as_view(), name="ledger"),
    path("ledgers/<slug:slug>/budget/", dues_api.HouseBudget.as_view(), name="budget"),
    path("upkeep-rates/", dues_api.UpkeepRates.as_view(), name="upkeep-rates"),
    path("standing-payments/", dues_api.StandingPayments.as_view(), name="standing-payments"),
    path("journal/", api_views.Journal.as_view(), name="journal"),
    path("movements/", api_views.Movements.as_view(), name="movements"),
    path("movements/<int:pk>/", api_views.OneMovement.as_view(), name="movement"),
    path("clock/", api_views.Clock.as_view(), name="clock"),
    path("goods/", api_views.Goods.as_view(), name="goods"),
    path("price-list/", api_views.Prices.as_view(), name="prices"),
    path("castles/<int:pk>/days/", api_views.CastleDays.as_view(), name="castle-days"),
    path("deals/", api_views.Deals.as_view(), name="deals"),
    path("petitions/", api_views.Petitions.as_view(), name="petitions"),
    path("roads/", api_views.Roads.as_view(), name="roads"),
    path("places/", api_views.Places.as_view(), name="places"),
    path("characters/", api_views.Characters.as_view(), name="characters"),
    path("skills/", api_views.Skills.as_view(), name="skills"),
    *action_endpoints(actions),
]
