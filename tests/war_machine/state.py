"""The whole world at one moment, as plain rows, and one step from a moment to the next."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from django.apps import apps
from django.db import connection

from battles.models import Topic
from battles.tourneys.models import Entry, Tourney

APPS = ("ledgers", "battles", "notices", "world")
# Taking the lock changes the stamp, and a heartbeat changes the rest without it.
_MERE_TIME = {"world": ("stamp", "last_ran_at", "attended_at"), "wait": ("counted_to", "waited")}


class State:
    """`state["force"][3]` is that row, by column. Plain SQL keeps it quick."""

    def __init__(self):
        self.tables = {}
        with connection.cursor() as cursor:
            for app in APPS:
                for model in apps.get_app_config(app).get_models(include_auto_created=True):
                    cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                    columns = [it[0] for it in cursor.description]
                    rows = (dict(zip(columns, it, strict=True)) for it in cursor.fetchall())
                    key = model._meta.pk.column
                    self.tables[model._meta.model_name] = {row[key]: row for row in rows}
        for table, columns in _MERE_TIME.items():
            for row, column in product(self[table].values(), columns):
                del row[column]
        self.prizes = _prizes_in_no_ledger()

    def __getitem__(self, table):
        return self.tables[table]

    def rows(self, table, **values):
        return [it for it in self[table].values() if values.items() <= it.items()]

    def house_of(self, force):
        return self["force"][force]["house_id"]

    def holder_of(self, castle):
        return self.house_of(self["castle"][castle]["garrison_id"])

    def house_called(self, slug):
        return self.rows("house", slug=slug)[0]["id"]

    def thing_in(self, row):
        """What a balance or an entry counts. A House's people may be armed, unraised or captive."""
        if row["resource"] in ("men", "levy", "captives"):
            return people_of(row["of_house_id"] or self.house_of(row["force_id"]))
        return row["resource"]

    def held_by(self, forces):
        held = Counter()
        for row in self["stock"].values():
            if row["force_id"] in forces:
                held[self.thing_in(row)] += row["amount"]
        return held

    def held_by_house(self, house):
        return self.held_by({it["id"] for it in self.rows("force", house_id=house)})

    @cached_property
    def totals(self):
        totals = self.held_by(self["force"])
        totals["gold"] += self.prizes
        return totals


def _prizes_in_no_ledger():
    """Set aside, or carried off by a winner with no House."""
    standing = Tourney.objects.exclude(state="void").prefetch_related("events")
    paid = Entry.objects.filter(event__tourney__in=standing, paid_to__isnull=False)
    return sum(it.purse - it.returned for it in standing) - sum(it.won for it in paid)


@dataclass
class Step:
    action: str  # a class's name, or CLOCK
    before: State
    after: State
    subject: object = None
    actor: object = None
    body: dict = field(default_factory=dict)
    answer: dict = field(default_factory=dict)

    @property
    def topic(self):
        is_one = isinstance(self.subject, Topic)
        return self.subject if is_one else getattr(self.subject, "topic", None)

    def new(self, table):
        return [row for pk, row in self.after[table].items() if pk not in self.before[table]]

    @property
    def gain(self):
        """What the world as a whole has gained, or lost."""
        return less(self.after.totals, self.before.totals)


CLOCK = "the clock"


def people_of(house):
    return f"people of House {house}"


def is_people(thing):
    return thing.startswith("people of")


def less(these, those):
    """Unlike a Counter's own subtraction, it keeps what is below 0."""
    return {it: rest for it in {**these, **those} if (rest := these.get(it, 0) - those.get(it, 0))}


def differences(before, after):
    """Of two sets of tables, in words."""
    found = []
    for table in before:
        for pk in {**before[table], **after[table]}:
            old, new = before[table].get(pk), after[table].get(pk)
            if old and new and old != new:
                changed = {it: (old[it], new[it]) for it in old if old[it] != new[it]}
                found.append(f"{table} {pk}: {changed}")
            elif old != new:
                found.append(f"{table} {pk} {'came' if new else 'went'}: {new or old}")
    return found
