"""The row that beacon.txt names."""

from battles.models import Beacon


def rows(cast):
    late = {"is_pending": True, "is_late": True, "label": "ned's roll 1", "url": "/rolls/"}
    return {"beacon": Beacon.objects.create(round=1000, waiter="roll", **late)}
