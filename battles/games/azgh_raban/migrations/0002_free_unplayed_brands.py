"""A typed table with no round played gives back the brand that it took when it was opened."""

from typing import Any

from django.db import migrations

UNPLAYED = {"is_typed": True, "announced": 0, "state__in": ["tactics", "waiting", "rolling"]}


def free_brands(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("azgh_raban", "Table").objects.filter(**UNPLAYED)
    brands = apps.get_model("azgh_raban", "Brand").objects
    brands.filter(served_at__in=tables).update(served_at=None)
    branded = brands.filter(served_at=None).values("patron")
    seats = apps.get_model("azgh_raban", "Seat").objects
    seats.filter(table__in=tables, patron__in=branded).update(is_coward=True)


class Migration(migrations.Migration):
    dependencies = [("azgh_raban", "0001_initial")]

    operations = [migrations.RunPython(free_brands, migrations.RunPython.noop)]
