"""Every way of making a House gives it a shield that can be told from the others."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledgers.heraldry import DIVISIONS, FIELDS, Armoury, Arms, apart, contrast
from ledgers.models import House
from ledgers.services.arms import give_arms
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from ledgers.templatetags.heraldry import shield
from tests.cast import Api, fresh
from warroom.accounts.models import Member
from warroom.ops.generating import houses as generating

colours = st.integers(0, 2**24 - 1).map("#{:06x}".format)


def granted(count):
    armoury = Armoury()
    return [armoury.grant() for _ in range(count)]


def assert_distinct():
    arms = [it.arms for it in House.objects.all()]
    assert len({it.field_colour for it in arms}) == len({it.division for it in arms}) == len(arms)
    assert min(contrast(it.field_colour, it.charge_colour) for it in arms) >= 3


def test_contrast_is_wcags():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


def test_fields_are_as_far_apart_as_can_be():
    fields = [it.field_colour for it in granted(len(FIELDS))]
    assert sorted(fields) == sorted(FIELDS)

    def nearest(some):
        return min(apart(*pair) for pair in combinations(some, 2))

    assert nearest(fields[:8]) > 0.1
    assert nearest(fields) > 0.03  # 0.02 is the least that can be seen


def test_a_field_keeps_away_from_colours_that_staff_chose():
    red = Arms("#B02222", "#ffffff", "chevron")
    armoury = Armoury([red])
    assert min(apart(armoury.grant().field_colour, red.field_colour) for _ in range(8)) > 0.1


@pytest.mark.slow
def test_the_largest_realm_repeats_no_shield():
    arms = granted(2_000)
    assert len(set(arms)) == 2_000
    assert min(contrast(it.field_colour, it.charge_colour) for it in arms) >= 3


@settings(max_examples=15)
@given(colours)
def test_any_colour_that_is_given_is_kept_and_gets_one_that_shows_against_it(colour):
    armoury = Armoury()
    one, twin, other = armoury.grant(colour), armoury.grant(colour), armoury.grant("", colour)
    assert (one.field_colour, twin.field_colour, other.charge_colour) == (colour,) * 3
    assert one.division != twin.division
    assert min(contrast(*it[:2]) for it in (one, twin, other)) >= 3


def test_the_form_proposes_new_arms_and_takes_others(cast, browse):
    api, fields = Api(cast.staff), {"strength": 1, "sea": 1, "reason": "New"}
    for name in ("Frey", "Reed"):
        api.do("houses/new/", name=name, strength=1, sea=1)
    assert_distinct()
    chosen = {"field_colour": "#102030", "charge_colour": "#203040", "division": "star"}
    api.do("houses/frey/edit/", **chosen, **fields)
    assert House.objects.get(slug="frey").arms == Arms(**chosen)
    assert api.read("ledgers/frey/")["division"] == "star"
    page = browse(cast.staff).get("/houses/frey/edit/").text
    assert all(f'<path d="{it}" fill="#203040"/>' in page for it in DIVISIONS.values())
    assert api.post("houses/frey/edit/", {**fields, "division": "x"}).status_code == 400
    api.do("houses/frey/edit/", division=None, **fields)
    assert House.objects.get(slug="frey").division == "star"


@pytest.mark.parametrize("colour", ["#000000", "#ffffff"])
def test_a_script_that_gives_only_a_field_gets_a_device_that_shows(cast, colour):
    Api(cast.staff).do("houses/new/", name="Frey", strength=1, sea=1, field_colour=colour)
    frey = House.objects.get(slug="frey")
    assert (frey.field_colour, contrast(colour, frey.charge_colour) >= 3) == (colour, True)


def test_a_sheet_gives_distinct_shields(cast):
    rows = "".join(f"Clan {it},North,2,2\n" for it in range(20))
    sheet = read_sheet(f"House,Region,Strength,Sea\n{rows}".encode(), "", {}, "")
    import_sheet(sheet=sheet, dry_run=False, **cast.by_staff)
    assert House.objects.count() == 23
    assert_distinct()


def test_a_generated_realm_has_distinct_shields(db):
    generating.found(Member.objects.create_user("staff", is_staff=True), 20)
    assert_distinct()


def test_arms_for_many_houses_take_one_query(cast, django_assert_num_queries):
    houses = [House(), House(field_colour="#123456"), *(House() for _ in range(10))]
    with django_assert_num_queries(1):
        give_arms(houses)
    assert (houses[1].field_colour, len({it.field_colour for it in houses})) == ("#123456", 12)


def test_one_button_recolours_the_red_and_gold_shields(cast, browse):
    staff, chosen = browse(cast.staff), cast.tully.arms
    assert "/shields/recolour/" not in staff.get("/staff/").text
    House.objects.exclude(slug="tully").update(field_colour="#7a2e22", charge_colour="#e2c368")
    assert "2 Houses have the same red and gold" in staff.get("/staff/").text
    assert Api(cast.staff).do("shields/recolour/")["message"] == "New colours went to 2 shields."
    assert_distinct()
    assert (fresh(cast.tully).arms, fresh(cast.stark).division) == (chosen, cast.stark.division)
    assert "/shields/recolour/" not in staff.get("/staff/").text


def test_a_shield_draws_its_own_division(cast):
    assert DIVISIONS[cast.stark.division] in shield(cast.stark)
    assert DIVISIONS[cast.stark.division] not in shield(cast.tully)
