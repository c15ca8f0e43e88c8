from django.urls import include, path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from battles import exports as logs
from battles import urls as battles
from battles.cards import urls as cards
from battles.games.azgh_raban import urls as tavern
from battles.games.beer_cart import urls as beer_cart
from battles.map import urls as war_map
from battles.odds import urls as odds
from battles.plots import urls as plots
from battles.rolls import urls as rolls
from battles.rulebook import urls as rulebook
from battles.tourneys import urls as tourneys
from ledgers import urls as ledgers
from ledgers.map_import import urls as map_import
from ledgers.sheets import urls as sheets
from warroom.accounts import urls as accounts
from warroom.dashboard import urls as dashboard
from warroom.discord import urls as discord
from warroom.members import urls as members
from warroom.notices import urls as notices
from warroom.ops.health import healthz
from warroom.pictures import urls as pictures
from warroom.world_pages import urls as world

_SCHEMA_FORMATS = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]

api = [
    path("schema/", SpectacularAPIView.as_view(renderer_classes=_SCHEMA_FORMATS), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    *world.api,
    *pictures.api,
    *ledgers.api,
    *dashboard.api,
    *battles.api,
    *odds.api,
    *rulebook.api,
    *rolls.api,
    *plots.api,
    *tourneys.api,
    *tavern.api,
    *beer_cart.api,
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *cards.pages,  # early, as passing the other routes would take longer than a kept card does
    *dashboard.pages,
    *members.pages,
    *accounts.pages,
    *world.pages,
    *notices.pages,
    *discord.pages,
    *pictures.pages,
    *ledgers.pages,
    *battles.pages,
    *war_map.pages,
    *odds.pages,
    *rulebook.pages,
    *rolls.pages,
    *plots.pages,
    *tourneys.pages,
    *tavern.pages,
    *beer_cart.pages,
    *sheets.pages,
    *map_import.pages,
    *logs.pages,
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include((api, "api"))),
]

handler400 = "warroom.web.errors.bad_request"
handler403 = "warroom.web.errors.forbidden"
handler404 = "warroom.web.errors.not_found"
handler429 = "warroom.web.rates.too_many_tries"
handler500 = "warroom.web.errors.server_error"
