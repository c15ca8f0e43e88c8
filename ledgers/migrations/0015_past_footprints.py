"""Days that ended before footprints were kept get theirs from the marches and the journal.

Those do not say when an army was aboard a fleet, or where staff moved one from by hand.
"""

from bisect import bisect_left
from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db import migrations, models
from django.db.models import Max, Min

GONE: dict[str, Any] = {"place_id": None}


def trace_the_past(apps: Any, schema_editor: Any) -> None:
    Day, Entry, Footprint, Force = (
        apps.get_model("ledgers", it) for it in ("Day", "Entry", "Footprint", "Force")
    )
    days = list(Day.objects.order_by("number").values_list("number", "due_at"))
    if not days or Footprint.objects.exists():
        return
    ends = [end for _, end in days]
    entries = Entry.objects.order_by().values_list("force")
    lives = {
        force: span for force, *span in entries.annotate(Min("posting__at"), Max("posting__at"))
    }
    marches, handovers = marches_by_force(apps), handovers_by_garrison(apps)
    for force in Force.objects.exclude(kind="pool").filter(pk__in=entries).select_related("castle"):
        born, last_heard_of = lives[force.pk]
        own, changes = marches[force.pk], handovers[force.pk]
        # Only on these days can anything have changed.
        moments = [born, last_heard_of, *(at for at, _ in changes)]
        indexes = {bisect_left(ends, it) for it in moments}
        for it in own:
            first, last = bisect_left(ends, it.set_out_at), bisect_left(ends, it.arrives_at)
            indexes.update(range(first, last + 1))
        footprints, before = [], GONE
        for number, end in (days[it] for it in sorted(indexes) if it < len(days)):
            if end < born or (force.is_disbanded and end >= last_heard_of):
                now = GONE
            elif force.kind == "garrison":
                holds = next((was for at, was in changes if at > end), hasattr(force, "castle"))
                now = {"place_id": force.place_id, "holds_castle": True} if holds else GONE
            else:
                now = whereabouts(force, own, end)
            if now != before:
                footprints.append(Footprint(force=force, day_id=number, **now))
            before = now
        Footprint.objects.bulk_create(footprints)


def marches_by_force(apps: Any) -> dict[int, list[Any]]:
    made = apps.get_model("ledgers", "Movement").objects.filter(
        state__in=["accepted", "arrived"], set_out_at__isnull=False, arrives_at__isnull=False
    )
    found = defaultdict(list)
    for it in made.order_by("id"):
        found[it.force_id].append(it)
    return found


def handovers_by_garrison(apps: Any) -> dict[int, list[tuple[datetime, bool]]]:
    """When each lost or gained its castle, and whether it held it until then."""
    imprints = apps.get_model("ledgers", "Imprint").objects.filter(model="castle").order_by("id")
    found = defaultdict(list)
    for at, before, after in imprints.values_list("posting__at", "before", "after"):
        if before.get("garrison_id") != after.get("garrison_id"):
            found[before["garrison_id"]].append((at, True))
            found[after["garrison_id"]].append((at, False))
    return found


def whereabouts(force: Any, marches: list[Any], moment: datetime) -> dict[str, Any]:
    march = next((it for it in marches if it.arrives_at > moment), None)
    if march is None:
        return {"place_id": force.place_id}
    if march.set_out_at > moment:
        return {"place_id": march.origin_id}
    return {
        "place_id": march.origin_id,
        "movement_id": march.pk,
        "towards_id": march.destination_id,
        "share": round((moment - march.set_out_at) / (march.arrives_at - march.set_out_at), 3),
    }


class Migration(migrations.Migration):

    dependencies = [
        ('ledgers', '0014_keep_devices'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('resource', 'men'), ('resource', 'ships'), _connector='OR'), fields=['resource', 'force', 'seq'], name='sizes_of_forces'),
        ),
        migrations.RunPython(trace_the_past, migrations.RunPython.noop),
    ]
