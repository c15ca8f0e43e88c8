from importlib import import_module

from django.apps import apps

from battles.games.azgh_raban.models import Brand, Patron, Seat
from battles.games.azgh_raban.models.patrons import RECORD
from tests.battles.games.azgh_raban.conftest import FIRST, TIE
from tests.battles.games.azgh_raban.test_elsewhere import Judge


def migrate(name):
    for step in import_module(f"battles.games.azgh_raban.migrations.{name}").Migration.operations:
        step.code(apps, None)


def test_a_brand_that_an_unplayed_table_took_is_given_back(tavern):
    Judge(tavern.balin).to_a_refusal()
    mistake, real = Judge(tavern.balin), Judge(tavern.balin)
    Brand.objects.update(served_at=mistake.table)
    Seat.objects.filter(table=real.table).update(is_coward=False)
    migrate("0002_free_unplayed_brands")
    assert real.to_one_nil().is_penalised
    migrate("0002_free_unplayed_brands")
    assert (Brand.objects.get().served_at, mistake.is_penalised) == (real.table, False)


def test_records_are_filled_in_from_the_games_that_stand(tavern):
    tavern.game((80, 1), FIRST, TIE)
    tavern.game(TIE, TIE, TIE)
    Judge(tavern.balin).to_a_refusal()
    Judge(tavern.balin, "Oin", "Gloin").to_two_nil().types(
        "rolls", round=3, first=1, second=1
    ).take_back()
    records = Patron.objects.order_by("id").values_list(*RECORD)
    right = [
        *((1, 1, 0, 1, 0, 0, 0), (0, 1, 1, 0, 0, 1, 0)),
        *((1, 0, 0, 0, 0, 0, 0), (0, 0, 1, 0, 0, 0, 1)),
        *[(0,) * 7] * 2,
    ]
    assert list(records.all()) == right
    Patron.objects.update(**dict.fromkeys(RECORD, 0))
    migrate("0004_fill_records")
    assert list(records.all()) == right
