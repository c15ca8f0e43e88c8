"""Adds up each patron's finished games, once."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Q, Sum

FEATS = ("perfect_strikes", "durins_beards", "binaskaths")


def fill_records(apps: Any, schema_editor: Any) -> None:
    finished = apps.get_model("azgh_raban", "Seat").objects.exclude(outcome="")
    totals = {
        **{it: Count("pk", filter=Q(outcome=it)) for it in ("won", "drawn", "lost")},
        **{it: Sum(it) for it in FEATS},
        "refusals": Count("pk", filter=Q(quit="refused")),
    }
    patrons = apps.get_model("azgh_raban", "Patron").objects
    for patron in set(finished.values_list("patron", flat=True)):
        patrons.filter(pk=patron).update(**finished.filter(patron=patron).aggregate(**totals))


class Migration(migrations.Migration):
    dependencies = [("azgh_raban", "0003_records")]

    operations = [migrations.RunPython(fill_records, migrations.RunPython.noop)]
