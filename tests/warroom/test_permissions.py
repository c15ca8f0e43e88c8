"""Every action, tried by those who must not be able to take it."""

import re

from django.forms import BooleanField

from battles.games.azgh_raban.services import bets, challenges, tournaments
from battles.games.beer_cart.services import start_match
from battles.services import parley, tallies, wars
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.services import deals, holders, levies, petitions, realm
from tests.cast import Api
from warroom import urls

OPEN_TO_EVERY_MEMBER = {
    *("ask-for-house", "add-character", "challenge-to-raban", "play-raban-computer"),
    *("judge-elsewhere", "say-at-table", "offer-bet", "take-bet"),
    *("open-tournament", "enter-tournament", "start-beer-cart"),
}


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
    table = challenges.challenge(actor=cast.ned, opponent=cast.staff)
    challenges.accept(actor=cast.staff, table=table)
    start_match(actor=cast.ned, opponent=None)
    bets.offer_bet(actor=cast.tywin, table=table, backs=0, stake=1)


def address(action):
    row = action.model.objects.first() if action.model else None

    def value(keyword):
        found = getattr(row, keyword[1])
        return str(getattr(found, "pk", found))

    return re.sub(r"<\w+:(\w+)>", value, action.route)


def test_visitors_and_members_with_no_stake_can_take_no_action(cast, browse):
    one_of_everything(cast)
    actions = every_action()
    assert len(actions) > 40
    visitor, reader, visitors_api, readers_api = (
        browse(),
        browse(cast.reader),
        Api(),
        Api(cast.reader),
    )
    for action in actions:
        path = address(action)
        assert visitor.post(f"/{path}").url.startswith("/accounts/login/"), path
        assert visitors_api.post(path).status_code == 401, path
        if action.url_name() not in OPEN_TO_EVERY_MEMBER:
            statuses = [reader.get(f"/{path}"), reader.post(f"/{path}"), readers_api.post(path)]
            assert [it.status_code for it in statuses] == [403] * 3, path


def test_every_form_opens_for_staff_and_survives_nonsense(cast, browse):
    one_of_everything(cast)
    staff = browse(cast.staff)
    for action in every_action():
        path = f"/{address(action)}"
        nonsense = dict.fromkeys(action.base_fields, "\0<9e99>")
        if (
            status := staff.get(path, nonsense).status_code
        ) == 403 and "games" in action.__module__:
            continue  # in a game, staff have no seat but their own
        assert status == 200, path
        if any(not isinstance(it, BooleanField) for it in action.base_fields.values()):
            assert staff.post(path, nonsense).status_code == 400, path


def test_the_staff_pages_are_for_staff(cast, browse):
    for path in ("/staff/", "/members/"):
        statuses = [browse(who).get(path).status_code for who in (None, cast.ned, cast.staff)]
        assert statuses == [302, 403, 200]
