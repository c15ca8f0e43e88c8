"""No list, ledger page, log or turn costs more queries as there is more to show."""

import fnmatch

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from battles.games.azgh_raban.services import bets, challenges, chat, tournaments
from battles.games.beer_cart.services import start_match
from battles.services import parley, turns
from ledgers.models import Force, Petition
from ledgers.services import adjustments
from tests.benchmarks.every_route import EXCUSED, plain
from tests.benchmarks.readings import of_the_whole_realm, readings
from tests.cast import Api, Cast, fresh
from tests.routes import routes
from warroom.accounts.models import Member
from warroom.ops.audit import Audit
from warroom.ops.generating import generate

pytestmark = pytest.mark.slow

MOST = 65


def queries(task):
    with CaptureQueriesContext(connection) as captured:
        task()
    return len(captured)


@pytest.fixture
def cost(browse):
    def of(member, path):
        client = Api(member).client if path.startswith("/api/") else browse(member)

        def read():
            assert client.get(path).status_code == 200, path

        return queries(read)

    return of


def at_each_size(measure, *sizes):
    found = []
    for size in sizes:
        with transaction.atomic():
            found.append(measure(size))
            transaction.set_rollback(True)
    return found


@pytest.mark.postgresql
def test_a_larger_realm_costs_no_more(cost):
    """The readings hold every route that is not excused, so a new one must answer here."""

    def measure(houses):
        generate(houses, day_count=3, topics_for_ten=3)
        assert list(Audit().faults()) == []
        # The desk checks each of its petitions, of which it shows 20 at most.
        Petition.objects.exclude(pk=Petition.objects.latest("pk").pk).delete()
        members = Member.objects.in_bulk(field_name="username")
        read = readings() | of_the_whole_realm()
        return {name: cost(members[who], path) for name, (who, path) in read.items()}

    small, large = at_each_size(measure, 10, 30)
    # The dice choose whose move it is, which can cost one. A query for each region would cost two.
    assert {name: (it, large[name]) for name, it in small.items() if large[name] > it + 1} == {}
    assert {name: count for name, count in large.items() if count > MOST} == {}


def test_every_excuse_is_for_a_route_that_exists():
    known = [plain(it) for it in routes()]
    excuses = [it for names in EXCUSED.values() for it in names.split()]
    assert [it for it in excuses if not fnmatch.filter(known, it)] == []


def test_a_longer_battle_of_more_forces_costs_no_more(db, cost):
    def measure(size):
        cast = Cast()
        armies = [
            [cast.army(it, 4_000) for _ in range(size)] for it in (cast.lannister, cast.stark)
        ]
        lineup = cost(cast.staff, f"/topics/new/?place={cast.ford.pk}&kind=field")
        battle = cast.open(*armies)
        waiting = [cost(cast.staff, it) for it in ("/staff/", battle.get_absolute_url())]
        cast.confirm(battle)
        for turn in range(1, size + 2):
            parley.add_post(actor=cast.ned, topic=battle.topic, body="Yield!")
            play = {"actor": cast.staff, "battle": fresh(battle), "turn": turn}
            a_turn = queries(lambda play=play: turns.play_turns(**play))
        pages = [f"/topics/{battle.topic_id}/", "/houses/stark/", cast.ford.get_absolute_url()]
        pages += [f"/api/v1/topics/{battle.topic_id}/{it}" for it in ("", "turns/", "post/")]
        assert Force.objects.filter(place=cast.ford).count() == 2 * size
        return [lineup, *waiting, a_turn, *(cost(cast.ned, it) for it in pages)]

    small, large = at_each_size(measure, 1, 5)  # both odd, so that the same side is to roll
    assert small == large


def test_a_busier_tavern_costs_no_more(db, cost):
    def measure(size):
        host, *guests = (Member.objects.create_user(f"m{it}") for it in range(2 * size + 1))
        cup = tournaments.open_tournament(actor=host, name="Cup", kind="round_robin")
        table = challenges.play_the_computer(actor=host)
        for guest in guests:
            tournaments.enter(actor=guest, tournament=cup)
            bets.offer_bet(actor=guest, table=table, backs=0, stake=1)
            chat.say(actor=guest, table=table, text="Hail")
            challenges.play_the_computer(actor=host)
            start_match(actor=host, opponent=guest)
        tournaments.start(actor=host, tournament=cup)
        lists = ["/tavern/tournaments/", "/tavern/players/", cup.get_absolute_url()]
        lists += [table.get_absolute_url(), host.patron.get_absolute_url()]
        routes = [*lists, "/tavern/tables/", "/beer-cart/games/"]
        pages = [*lists, "/", "/tavern/", "/beer-cart/"]
        return {
            it: cost(host, path)
            for it, path in enumerate([*pages, *(f"/api/v1{it}" for it in routes)])
        }

    small, large = at_each_size(measure, 1, 3)
    assert small == large


def test_a_change_of_gold_draws_no_other_houses_tally_again(cast):
    def gift():
        adjustments.adjust(
            force=cast.garrison(cast.tully), resource="gold", change=1, **cast.by_staff
        )

    gift()
    alone = queries(gift)
    cast.battle()
    assert queries(gift) == alone
