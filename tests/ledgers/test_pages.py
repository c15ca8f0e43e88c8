import re

import pytest

from ledgers.models import Character, Entry, HouseRequest, Movement
from ledgers.services import realm
from tests.cast import ledger
from tests.markup import squeezed


def house_names(page):
    return [house.name for house in page.context["page"]]


@pytest.mark.postgresql
def test_the_houses_sort_and_search(cast, browse):
    cast.army(cast.tully, 5)
    browse(cast.staff).post(
        f"/forces/{cast.garrison(cast.tully).pk}/adjust/",
        {"resource": "men", "change": "1k", "reason": "Levy"},
    )
    visitor = browse()
    assert house_names(visitor.get("/houses/?sort=-men")) == ["Tully", "Lannister", "Stark"]
    assert house_names(visitor.get("/houses/?sort=-strength&q=NORTH")) == ["Stark", "Tully"]
    assert house_names(visitor.get("/houses/?q=winterf")) == ["Stark"]
    assert house_names(visitor.get("/houses/?q=%25&sort=;drop&page=x")) == []


def test_a_member_asks_for_a_house_and_staff_grant_it(cast, browse):
    browse(cast.reader).post("/houses/stark/ask/", {"note": "I am Benjen"})
    staff = browse(cast.staff)
    assert "I am Benjen" in staff.get("/staff/").text
    staff.post(f"/house-requests/{HouseRequest.objects.get().pk}/grant/")
    assert set(cast.stark.holders.all()) == {cast.ned, cast.reader}
    assert not HouseRequest.objects.exists()


def test_a_member_cannot_make_a_character_for_someone_else(cast, browse):
    browse(cast.ned).post("/characters/new/", {"name": "Robb", "player": "tywin"})
    assert Character.objects.get().player == cast.ned


@pytest.mark.parametrize("typed", ["4,000", "4 000", "4k"])
def test_numbers_are_read_as_they_are_typed(cast, browse, typed):
    url = f"/forces/{cast.garrison(cast.stark).pk}/move/"
    browse(cast.ned).post(url, {"destination": cast.ford.pk, "men": typed, "goods.food": "0.5k"})
    assert Movement.objects.get().manifest == "4,000 men and 500 food"


@pytest.mark.parametrize(
    ("wrong", "field", "words"),
    [
        ({"men": "lots"}, "men", "not a whole number"),
        ({"men": "41k"}, "men", "has 40,000 men"),
        ({"men": "", "goods.gold": "5"}, "men", "Say how many men"),
        ({"goods.gold": "501"}, "goods", "has 500 gold"),
        ({"goods.gold": "-1"}, "goods", "Gold: "),
        ({"thread_url": "javascript:alert(1)"}, "thread_url", "valid URL"),
    ],
)
def test_a_wrong_value_is_told_at_its_field_and_the_rest_is_kept(cast, browse, wrong, field, words):
    form = {"destination": cast.ford.pk, "men": "1k", "goods.food": "0.2k", "note": "By night"}
    page = browse(cast.ned).post(f"/forces/{cast.garrison(cast.stark).pk}/move/", form | wrong)
    assert page.status_code == 400
    assert words in page.context["form"].errors[field][0]
    assert 'value="By night"' in page.text
    assert 'value="0.2k"' in page.text
    assert (Movement.objects.count(), ledger(cast.stark)["forces"]) == (0, [])


def test_a_double_click_posts_an_adjustment_once(cast, browse):
    staff, url = browse(cast.staff), f"/forces/{cast.garrison(cast.stark).pk}/adjust/"
    once = re.search(r'name="once" value="(\w+)"', staff.get(url).text)[1]
    form = {"resource": "men", "change": "500", "reason": "Levy", "once": once}
    assert [staff.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert ledger(cast.stark)["men"] == 40_500
    staff.post(url, form | {"change": "7"})  # back, and a different number
    assert ledger(cast.stark)["men"] == 40_507


def test_each_journal_entry_links_to_its_cause(cast, browse):
    movement = cast.ask(cast.stark, 10)
    page = squeezed(browse().get("/houses/stark/").text)
    assert f'<a href="{movement.get_absolute_url()}">Troop movement' in page
    adjustment = Entry.objects.filter(house=cast.stark).first().posting
    assert f'<a href="/journal/{adjustment.pk}/">Staff adjustment' in page


def test_names_stay_text(cast, browse):
    name = '<script>alert("x")</script>'
    realm.save_house(house=cast.stark, name=name, **cast.by_staff)
    topic = cast.battle().topic
    for url in ("/", "/houses/", "/houses/stark/", "/journal/", topic.get_absolute_url()):
        page = browse(cast.staff).get(url).text
        assert "&lt;script&gt;alert" in page
        assert name not in page


def test_next_cannot_lead_off_the_site(cast, browse):
    page = browse(cast.reader).post("/houses/stark/ask/", {"next": "//evil.example/"})
    assert page.url == "/houses/stark/"
