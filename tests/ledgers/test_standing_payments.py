import pytest

from ledgers.models import Deal
from ledgers.services import secrecy
from tests.cast import Api, fresh
from tests.ledgers.dues import gold, tribute

PROPOSE = "houses/stark/deals/new/"


def test_a_deal_pays_both_ways_for_as_long_as_was_agreed(cast, browse):
    deal = Api(cast.ned).do(
        PROPOSE,
        partner="lannister",
        give_goods={"gold": 100},
        give_payment_good="scorpions",
        give_payment_amount=1,
        give_payment_days=3,
        ask_payment_amount=60,
        ask_payment_days=2,
    )
    assert Deal.objects.get().summary == (
        "Stark hands over 100 gold. Stark pays 1 scorpion a day for 3 days. "
        "Lannister pays 60 gold a day for 2 days."
    )
    cast.end_days()
    assert gold(cast.stark) == [500]
    Api(cast.tywin).do(f"deals/{deal['id']}/accept/")
    for slug in ("stark", "lannister"):
        assert "2 of 2 days left" in browse().get(f"/houses/{slug}/").text
    cast.end_days(4)
    assert (gold(cast.stark), cast.garrison(cast.lannister).amounts["scorpions"]) == ([520], 7)
    listed = Api().read("standing-payments/?house=stark")["results"]
    assert [(it["state"], it["paid"]) for it in listed] == [("finished", 3), ("finished", 120)]


def test_a_refused_deal_pays_nothing(cast):
    terms = {"give_payment_amount": 5, "give_payment_days": 5}
    deal = Api(cast.ned).do(PROPOSE, partner="lannister", **terms)
    Api(cast.tywin).do(f"deals/{deal['id']}/refuse/")
    cast.end_days()
    assert (gold(cast.stark), Deal.objects.get().payments.get().state) == ([500], "dropped")


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"amount": 5}, "days"),
        ({"days": 5}, "amount"),
        ({"amount": 0, "days": 5}, "amount"),
        ({"amount": 5, "days": 3_651}, "days"),
        ({"amount": 5, "days": 5, "good": "men"}, "good"),
    ],
)
def test_bad_terms_are_refused_at_their_field(cast, terms, field):
    body = {f"ask_payment_{name}": value for name, value in terms.items()}
    answer = Api(cast.ned).post(PROPOSE, {"partner": "lannister", **body})
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [f"ask_payment_{field}"])
    assert not Deal.objects.exists()


@pytest.mark.parametrize("ender", ["tywin", "staff"])
def test_the_payee_or_staff_can_end_it_and_the_payer_cannot(cast, browse, ender):
    payment = tribute(cast, cast.stark, cast.lannister, 10, 5)
    end, member = f"standing-payments/{payment.pk}/end/", getattr(cast, ender)
    cast.end_days()
    offered = [end in browse(it).get(payment.get_absolute_url()).text for it in (cast.ned, member)]
    assert (offered, Api(cast.ned).post(end).status_code) == ([False, True], 403)
    Api(member).do(end)
    cast.end_days()
    assert (gold(cast.stark), Api(member).post(end).status_code) == ([490], 409)
    assert cast.ned.notices.filter(text__contains="ended Stark's standing payment").count() == 1


def test_a_payer_gives_what_it_has_and_nobody_deserts(cast):
    army, payment = cast.army(cast.stark, 100), tribute(cast, cast.stark, cast.tully, 300, 3)
    cast.rule(desertion_percent=50)
    cast.end_days(3)
    assert (fresh(payment).paid, fresh(army).men) == (500, 100)
    assert cast.ned.notices.filter(text__contains="it was 100 gold short").count() == 1


def test_it_is_as_secret_as_its_deal(cast):
    payment = tribute(cast, cast.stark, cast.lannister, 10, 5)
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    for member, count in ((cast.reader, 0), (cast.ned, 1), (cast.tywin, 1)):
        assert len(Api(member).read("standing-payments/")["results"]) == count
        assert len(Api(member).read("ledgers/lannister/budget/")["payments"]) == count
    assert Api(cast.reader).post(f"standing-payments/{payment.pk}/end/").status_code == 404
