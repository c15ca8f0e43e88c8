from typing import Any

from django.db import migrations
from django.db.models.functions import Mod

# Until now, a House's id chose its device.
DEVICES = "chevron fess pale bend cross lozenge pile quarterly roundel chief".split()


def keep_devices(apps: Any, schema_editor: Any) -> None:
    houses = apps.get_model("ledgers", "House").objects.alias(device=Mod("id", len(DEVICES)))
    for number, name in enumerate(DEVICES):
        houses.filter(device=number).update(division=name)


class Migration(migrations.Migration):
    dependencies = [("ledgers", "0013_arms_and_likenesses")]

    operations = [migrations.RunPython(keep_devices, migrations.RunPython.noop)]
