"""Running an action with no request, as any new front door would."""

import sys

import pytest
from django.http import QueryDict
from drf_spectacular.generators import SchemaGenerator

from ledgers.actions.adjustments import AdjustForce
from ledgers.actions.economy import Buy, SendGoods
from ledgers.services import economy, secrecy
from tests.cast import ledger, refused
from warroom.core.errors import Refusal
from warroom.web.actions import Action, Done
from warroom.web.endpoints import action_endpoints
from warroom.web.inputs import WholeForm
from warroom.web.pages import action_pages
from warroom.web.running import FormRefusal, run_action
from warroom.world.models import World
from warroom.world.services import name_world
from warroom.world_pages.actions import NameWorld, ShowOdds

LEVY = {"resource": "men", "change": 5, "reason": "Levy"}


@pytest.fixture
def winterfell(cast):
    return {"pk": cast.garrison(cast.stark).pk}


def test_an_action_runs_from_plain_values(cast, winterfell):
    result = run_action(cast.ned, SendGoods, winterfell, {"house": "tully", "goods": {"gold": 30}})
    url = cast.garrison(cast.stark).get_absolute_url()
    assert Done(**result.answer) == Done("Tully has them.", url, winterfell["pk"])
    assert cast.garrison(cast.tully).amounts["gold"] == 530


def test_a_key_does_a_write_once_and_no_key_does_it_each_time(cast, winterfell):
    first, again = (run_action(cast.staff, AdjustForce, winterfell, LEVY, "a") for _ in range(2))
    assert (again.answer, again.form, ledger(cast.stark)["men"]) == (first.answer, None, 40_005)
    for _ in range(2):
        run_action(cast.staff, AdjustForce, winterfell, LEVY)
    assert ledger(cast.stark)["men"] == 40_015


def test_a_key_is_refused_with_another_action_subject_or_data(cast, winterfell):
    run_action(cast.staff, AdjustForce, winterfell, LEVY, "a")
    for other in (
        (SendGoods, winterfell, LEVY),
        (AdjustForce, {"pk": cast.garrison(cast.tully).pk}, LEVY),
        (AdjustForce, winterfell, LEVY | {"change": 6}),
    ):
        with refused("key_reused"):
            run_action(cast.staff, *other, "a")


def test_an_outsider_is_turned_away_before_the_data_is_read(cast, winterfell):
    with refused("forbidden") as caught:
        run_action(cast.tywin, SendGoods, winterfell, {"nonsense": 1})
    assert not isinstance(caught.value, FormRefusal)


def test_a_hidden_subject_is_refused_like_one_that_does_not_exist(cast, winterfell):
    secrecy.hide_ledgers(every=True, houses=[], **cast.by_staff)
    for keywords in (winterfell, {"pk": 9_999}, {"pk": 10**30}):
        with refused("not_found") as caught:
            run_action(cast.tywin, SendGoods, keywords, {})
        assert (caught.value.message, caught.value.status) == ("Not found.", 404)


@pytest.mark.parametrize(
    ("gift", "code", "fields"),
    [
        ({"house": "nobody", "goods": {"gold": 1}}, "invalid", ["house"]),
        ({"house": "tully", "goods": {"gold": 501}}, "not_enough", ["goods"]),
        ({"house": "tully", "gold": 1}, "invalid", []),
    ],
)
def test_a_refusal_names_its_field_and_leaves_the_key_unused(cast, winterfell, gift, code, fields):
    with refused(code) as caught:
        run_action(cast.ned, SendGoods, winterfell, gift, "a")
    assert list(caught.value.form.errors) == fields
    run_action(cast.ned, SendGoods, winterfell, {"house": "tully", "goods": {"gold": 1}}, "a")
    assert cast.garrison(cast.stark).amounts["gold"] == 499


def test_a_refusal_undoes_all_that_the_action_had_done(cast):
    class SecondThoughts(Action[None]):
        def perform(self, data):
            name_world(actor=self.actor, name="Westeros")
            raise Refusal.stale("Too late.")

    with refused("stale"):
        run_action(cast.staff, SecondThoughts, {}, {})
    assert World.load().name == "Warroom"


def test_a_box_left_out_keeps_its_value_unless_the_whole_form_was_sent(cast):
    run_action(cast.staff, ShowOdds, {}, {"reason": "A vote"})
    assert World.load().shows_odds
    run_action(cast.staff, ShowOdds, {}, WholeForm(QueryDict("reason=A+vote")))
    assert not World.load().shows_odds


@pytest.mark.parametrize(("keep_preview", "second_quote"), [(True, 20), (False, 30)])
def test_a_preview_is_repeated_only_if_it_is_kept(cast, keep_preview, second_quote):
    def quote_at(price):
        economy.set_price(actor=cast.staff, resource="food", gold=price, lot=1)
        castle, order = {"pk": cast.stark.seat_id}, {"goods": {"food": 10}, "quote": ""}
        result = run_action(cast.ned, Buy, castle, order, "a", keep_preview=keep_preview)
        return result.answer["preview"]["quote"]

    assert (quote_at(2), quote_at(3)) == (20, second_quote)
    assert cast.garrison(cast.stark).amounts["gold"] == 500


class ChristenTheRealm(NameWorld):
    route = "world/name/"
    operation_id = "name-world"


class ChristenItAgain(ChristenTheRealm):
    route = "world/name/again/"


def test_a_renamed_action_keeps_the_id_that_it_pins_and_passes_it_to_no_heir(db):
    module, ids = sys.modules[__name__], ["name-world", "christen-it-again"]
    pages, api = action_pages(module), action_endpoints(module)
    assert [it.name for it in pages] == [it.name for it in api] == ids
    paths = SchemaGenerator(patterns=api).get_schema(public=True)["paths"]
    assert [it["post"]["operationId"] for it in paths.values()] == ids
