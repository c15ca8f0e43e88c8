import re

import pytest

from ledgers.services import economy
from tests.cast import Api, ledger


@pytest.fixture
def shop(cast):
    economy.set_price(actor=cast.staff, resource="food", gold=2)
    return f"castles/{cast.stark.seat_id}/buy/"


def gold(cast):
    return ledger(cast.stark)["inventory"]["gold"]


def press_the_main_button(client, page, food):
    quote = re.search(r'<button class="primary" name="quote" value="(\d*)"', page.text)[1]
    return client.post(page.request["PATH_INFO"], {"goods.food": food, "quote": quote})


def test_the_page_shows_the_total_and_charges_no_other(cast, browse, shop):
    ned = browse(cast.ned)
    page = press_the_main_button(ned, ned.get(f"/{shop}"), 50)
    assert ("Buy for 100 gold" in page.text, gold(cast)) == (True, 500)

    economy.set_price(actor=cast.staff, resource="food", gold=9)
    page = press_the_main_button(ned, page, 50)
    assert "That costs 450 gold, not the 100 that you were shown" in page.text
    assert (page.status_code, gold(cast)) == (409, 500)

    assert (press_the_main_button(ned, page, 50).status_code, gold(cast)) == (302, 50)


def test_no_total_is_offered_that_the_castle_cannot_pay(cast, browse, shop):
    ned = browse(cast.ned)
    page = press_the_main_button(ned, ned.get(f"/{shop}"), 251).text
    assert ("fewer than the 502 needed" in page, "Buy for 502" in page) == (True, False)


def test_the_api_buys_at_once_and_may_name_its_price(cast, shop):
    api, food = Api(cast.ned), {"goods": {"food": 50}}
    api.do(shop, **food)
    assert api.post(shop, food | {"quote": 99}).json()["code"] == "price_changed"
    api.do(shop, quote=100, **food)
    assert gold(cast) == 300
