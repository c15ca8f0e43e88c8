"""What a House is shown and told of its income and costs."""

from random import Random

import pytest

from ledgers.models import CastleDay, House
from ledgers.services import secrecy
from tests.cast import Api
from tests.ledgers.dues import charge, gold, raise_army, second_castle, swear, tribute, yields
from warroom.world.models import World


def budget(slug, member=None):
    return {it["resource"]: it for it in Api(member).read(f"ledgers/{slug}/budget/")["goods"]}


def told(member, words):
    return list(member.notices.filter(text__contains=words).values_list("pk", flat=True))


def test_with_nothing_set_a_house_is_shown_and_told_nothing(cast, browse):
    cast.end_days()
    assert "income and costs" not in browse(cast.ned).get("/houses/stark/").text
    assert told(cast.ned, "run out") == []


def test_the_page_and_the_api_give_a_days_income_and_costs(cast, browse):
    yields(cast, cast.stark.seat, gold=100)
    yields(cast, cast.tully.seat, gold=50)
    swear(cast, cast.tully, cast.stark, 10)
    swear(cast, cast.stark, cast.lannister, 20)
    tribute(cast, cast.stark, cast.tully, 35, 100)
    raise_army(cast, cast.stark, 15_000)
    charge(cast, 10)
    purse = budget("stark")["gold"]
    assert [tuple(it.values()) for it in purse["lines"]] == [
        ("yield", 100, None),
        ("tax", -20, "lannister"),
        ("tax", 5, "tully"),
        ("payment", -35, "tully"),
        ("upkeep", -150, None),
    ]
    assert (purse["income"], purse["costs"], purse["runs_out_in"]) == (105, 205, 6)
    page = browse().get("/houses/stark/").text
    for words in ("Sworn to", "Liege of", "Tax from Tully", "Runs out in 6 days"):
        assert words in page
    rates = Api().read("upkeep-rates/")["results"]
    assert rates == [{"resource": "gold", "per_1000_men": 10, "per_ship": 0}]
    cast.end_days()
    assert gold(cast.stark) == [500 + purse["net"]]


def test_a_holder_is_warned_once_and_told_once_and_again_only_after_recovering(cast, browse):
    yields(cast, cast.stark.seat)
    raise_army(cast, cast.stark, 1_000)
    charge(cast, 100)
    cast.end_days(2)
    assert told(cast.ned, "run out") == []
    cast.end_days()
    [warning] = told(cast.ned, f"run out of gold in 3 days, on day {World.load().day + 3}")
    cast.end_days(2)
    assert (told(cast.ned, "run out"), told(cast.ned, "could not pay")) == ([warning], [])
    cast.end_days()
    defaults = [told(it, "Stark could not pay") for it in (cast.ned, cast.staff)]
    cast.end_days(2)
    assert [told(it, "Stark could not pay") for it in (cast.ned, cast.staff)] == defaults
    assert ([len(it) for it in defaults], told(cast.ned, "run out")) == ([1, 1], [])
    assert "100 gold short" in browse(cast.staff).get("/upkeep-rates/").text
    assert "100 gold short" not in browse(cast.tywin).get("/upkeep-rates/").text

    cast.stock(cast.garrison(cast.stark), gold=400)
    cast.end_days(2)
    [again] = told(cast.ned, "run out")
    assert again != warning


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_forecast_names_the_day_that_goes_short(cast, seed):
    roll, stark = Random(seed).randint, cast.stark
    yields(cast, stark.seat, gold=roll(0, 40), food=roll(330, 400))
    yields(cast, second_castle(cast, stark, "Moat", gold=90), gold=roll(0, 20), food=roll(0, 5))
    yields(cast, cast.tully.seat, gold=roll(50, 99))
    swear(cast, cast.tully, stark, roll(1, 20))
    swear(cast, stark, cast.lannister, roll(1, 50))
    tribute(cast, cast.lannister, stark, roll(1, 50), roll(1, 5))
    tribute(cast, stark, cast.tully, roll(1, 50), roll(1, 9))
    raise_army(cast, stark, roll(9_000, 12_000), gold=roll(0, 99), food=roll(0, 99))
    cast.fleet(stark, 40)
    charge(cast, 8, 3)
    charge(cast, roll(1, 20), good="food")
    cast.rule(desertion_percent=roll(0, 30))
    foretold, went_short = {good: it["runs_out_on"] for good, it in budget("stark").items()}, {}
    while World.load().day < max(foretold.values()):
        cast.end_days()
        short = set(stark.shortages.exclude(unpaid=0).values_list("resource", flat=True))
        if CastleDay.objects.filter(castle__garrison__house=stark, is_hungry=True).exists():
            short.add("food")
        went_short = dict.fromkeys(short, World.load().day) | went_short
    assert went_short == foretold


def test_a_hidden_vassal_is_known_to_its_liege_and_to_no_outsider(cast, browse):
    def read(member):
        api = Api(member)
        return api.get("ledgers/stark/budget/").text + api.get("journal/?cause=tax").text

    yields(cast, cast.tully.seat, gold=100)
    secrecy.hide_ledgers(every=False, houses=[cast.tully], **cast.by_staff)
    before = read(cast.reader)
    swear(cast, cast.tully, cast.stark, 10)
    assert read(cast.reader) == before
    cast.end_days()
    page = browse(cast.reader).get("/houses/stark/?daily=1").text
    assert "from a vassal" in page
    assert "tully" not in (page + read(cast.reader)).lower()
    assert {"kind": "tax", "amount": 10, "house": "tully"} in budget("stark", cast.ned)["gold"][
        "lines"
    ]
    assert Api(cast.ned).get("ledgers/tully/budget/").status_code == 404


def test_a_forecast_does_not_tell_what_a_payer_has_left(cast):
    tribute(cast, cast.tully, cast.stark, 100, 50)
    tribute(cast, cast.stark, cast.lannister, 150, 50)
    House.objects.filter(pk=cast.tully.pk).update(is_hidden=True)
    rich = budget("stark", cast.ned)
    cast.stock(cast.garrison(cast.tully), gold=0)
    assert budget("stark", cast.ned) == rich


@pytest.mark.parametrize(
    "body", [{"resource": "men"}, {"per_ship": -1}, {"per_1000_men": 1_000_001}, {"per_ship": "x"}]
)
def test_bad_rates_are_refused_at_their_field(cast, body):
    answer = Api(cast.staff).post("upkeep/", {"resource": "gold", "per_ship": 1} | body)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, list(body))
    assert Api().read("upkeep-rates/")["results"] == []
