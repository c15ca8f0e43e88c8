from importlib import import_module

from django.apps import apps

from battles.games.azgh_raban.models import Brand, Seat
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
