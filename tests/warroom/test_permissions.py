"""Every route, tried as each role against permissions/table.txt."""

import re
from collections import defaultdict

import pytest
from django.forms import BooleanField
from django.urls import URLResolver, resolve

from battles.games.azgh_raban.services import bets, challenges, tournaments
from battles.games.beer_cart.services import start_match
from battles.services import declarations, parley, tallies, wars
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.services import deals, holders, levies, petitions, realm
from tests.warroom.permissions import table, world
from tests.warroom.permissions.trying import Caller
from warroom import urls
from warroom.accounts.models import Member
from warroom.notices.models import Webhook


def every_action():
    views = [pattern.callback for pattern in urls.urlpatterns if pattern.callback]
    partials = [getattr(view, "__wrapped__", None) for view in views]
    return [it.keywords["action"] for it in partials if hasattr(it, "keywords")]


def one_of_everything(cast):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    cast.dragon("Ash", wolves)
    battle = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [robb]))
    tallies.add_modifier(battle=battle, side="attacker", name="Mud", amount=-1, **cast.by_staff)
    tallies.dispute_tally(actor=cast.ned, battle=battle, side="defender", version=2, note="No")
    parley.offer_terms(actor=cast.ned, topic=battle.topic, side="defender", outcome="peace")
    parley.add_post(actor=cast.ned, topic=battle.topic, body="Yield!")
    gates = cast.tully.seat.place
    siege = declarations.besiege(actor=cast.ned, force=cast.army(cast.stark, 10, gates))
    lions = cast.army(cast.lannister, 10, gates)
    declarations.ask_to_join(actor=cast.tywin, declaration=siege, force=lions, side="attacker")
    holders.ask_for_house(actor=cast.ned, house=cast.tully)
    gift = {"gives": Bundle(goods={"gold": 1}), "asks": Bundle()}
    deals.propose_deal(actor=cast.ned, house=cast.stark, partner=cast.tully, **gift)
    levies.set_levy(house=cast.stark, cap=50_000, pool=10, **cast.by_staff)
    petitions.ask_to_muster(actor=cast.ned, house=cast.stark, castle=cast.stark.seat, men=1)
    realm.join_places(
        actor=cast.staff, place=cast.ford, to=cast.stark.seat.place, by_sea=False, days=1
    )
    wars.save_war(actor=cast.staff, name="War", first_houses=[], second_houses=[])
    cup = tournaments.open_tournament(actor=cast.ned, name="Cup", kind="knock_out")
    tournaments.enter(actor=cast.ned, tournament=cup)
    game = challenges.challenge(actor=cast.ned, opponent=cast.staff)
    challenges.accept(actor=cast.staff, table=game)
    start_match(actor=cast.ned, opponent=None)
    bets.offer_bet(actor=cast.tywin, table=game, backs=0, stake=1)
    Webhook.objects.create(name="war", address="never sent to")
    world.of_the_features(cast)


def address(action):
    row = action.model.objects.first() if action.model else None
    if action.model is Member:
        row = Member.objects.get(username="ned")  # since staff cannot do everything to themselves

    def value(keyword):
        found = getattr(row, keyword[1])
        return str(getattr(found, "pk", found))

    return re.sub(r"<\w+:(\w+)>", value, action.route)


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def test_the_table_has_every_route_and_no_other():
    # A row with no route raises Resolver404.
    listed = {resolve(row.sample).route for row in table.rows()}
    assert set(routes(urls.urlpatterns)) - listed == set(), "Add these to permissions/table.txt"


def test_the_table_has_every_method_of_the_api():
    listed = defaultdict(set)
    for row in table.rows():
        if row.is_api:
            listed[resolve(row.sample).func.cls].add(row.method)
    for view, methods in listed.items():
        assert set(view().allowed_methods) - {"HEAD", "OPTIONS"} == methods, view


@pytest.fixture
def _blank_pages(settings):
    """A view decides before its page is drawn, and drawing would take a third of the time."""
    loaders = [
        ("django.template.loaders.locmem.Loader", {"base.html": ""}),
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
    (usual,) = settings.TEMPLATES
    options = usual["OPTIONS"] | {"loaders": [("django.template.loaders.cached.Loader", loaders)]}
    settings.TEMPLATES = [usual | {"APP_DIRS": False, "OPTIONS": options}]


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("_blank_pages")
@pytest.mark.slow
def test_each_role_may_do_what_the_table_says_and_nothing_else(cast):
    members, ids = world.build(cast)
    callers = {role: Caller(members.get(role)) for role in table.ROLES}
    read_only = Caller(cast.staff, is_read_only=True)
    rows, faults = list(table.rows()), []
    posted_to = {resolve(row.sample).route for row in rows if row.method == "POST"}

    for row in rows:
        tries = [(role, callers[role], role in row.allowed) for role in row.roles]
        if row.is_api and row.method == "POST":
            tries.append(("a read-only token", read_only, "visitor" in row.allowed))
        for role, caller, may in tries:
            answer = caller.send(row.method, row, ids)
            if fault := answer.fault(may):
                faults.append(f"{row.method} {row.address} as {role}: {fault}")
        # Django hands a page any method, so one that is listed only to be read is tried as a form.
        is_only_read = not row.is_api and resolve(row.sample).route not in posted_to
        if is_only_read and callers["member"].send("POST", row, ids).writes:
            faults.append(f"POST {row.address} writes, and has no row")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
@pytest.mark.postgresql
def test_every_form_opens_for_staff_and_survives_nonsense(cast, browse):
    one_of_everything(cast)
    staff = browse(cast.staff)
    for action in every_action():
        path = f"/{address(action)}"
        nonsense = dict.fromkeys(action.base_fields, "\0<9e99>")
        status = staff.get(path, nonsense).status_code
        if status == 403 and (
            "games" in action.__module__ or path.endswith(("/gods-coin/", "/open-to-staff/"))
        ):
            continue  # staff have no seat in a game but their own, and no character's last word
        assert status == 200, path
        if any(not isinstance(it, BooleanField) for it in action.base_fields.values()):
            assert staff.post(path, nonsense).status_code == 400, path
