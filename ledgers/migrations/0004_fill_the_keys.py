"""Postings, claims, veils and the staff log knew their subjects only by address and by name."""

import re
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import Count

ADDRESS = re.compile(r"/(topics|movements|deals|petitions|forces)/(\d+)/")
BATCH = 500


def subject_of(url: str) -> tuple[str, int | None]:
    found = ADDRESS.match(url)
    return (found[1], int(found[2])) if found else ("", None)


def fill_postings(apps: Any, editor: Any) -> None:
    Posting, Petition, Force = (apps.get_model("ledgers", it) for it in ("Posting", "Petition", "Force"))
    petitioners = dict(Petition.objects.values_list("pk", "house"))
    owners = dict(Force.objects.values_list("pk", "house"))
    postings = list(Posting.objects.exclude(cause="daily"))
    for posting in postings:
        kind, pk = subject_of(posting.url)
        if kind == "forces":
            posting.house_id = owners.get(pk)
        elif kind:
            setattr(posting, f"{kind[:-1]}_id", pk)
        if kind == "petitions":
            posting.house_id = petitioners[pk]
        if posting.source.startswith("engagement:"):
            posting.engagement_id = int(posting.source.split(":")[1])
        if posting.cause == "release":
            captor = posting.entries.exclude(force=None).order_by("seq").first()
            posting.house_id = captor and captor.house_id
    keys = ["topic_id", "engagement_id", "movement", "deal", "petition", "house"]
    Posting.objects.bulk_update(postings, keys, BATCH)


def fill_entries(apps: Any, editor: Any) -> None:
    """Whatever passed between two Houses is two entries in a row."""
    Entry, Force, Posting = (apps.get_model("ledgers", it) for it in ("Entry", "Force", "Posting"))
    between = Posting.objects.exclude(cause="daily").annotate(houses=Count("entries__house", distinct=True))
    entries = Entry.objects.filter(posting__in=between.filter(houses__gt=1).values("pk"))
    named = []
    for _, rows in groupby(entries.select_related("house").order_by("seq"), lambda it: it.posting_id):
        waiting = None
        for entry in rows:
            if not (waiting and entry.change and entry.change == -waiting.change):
                waiting = entry
                continue
            for one, other in ((waiting, entry), (entry, waiting)):
                words = re.match(r"(.*?\b(?:to|from) )", one.detail)
                if words and one.house_id != other.house_id:
                    quote = "”" if one.detail.startswith("undoes “") else ""
                    one.other_force_id = other.force_id
                    one.veiled_detail = f"{words[1]}{other.house.name}{quote}"
                    named.append(one)
            waiting = None
    boardings = Entry.objects.filter(change=0, posting__cause="transfer", detail__contains=" boards ")
    for entry in boardings.select_related("posting__house"):
        owner = entry.posting.house
        if owner and owner.pk != entry.house_id:
            entry.other_force = Force.objects.get(pk=subject_of(entry.posting.url)[1])
            entry.veiled_detail = f"{entry.detail.partition(' boards ')[0]} boards a force of {owner.name}"
            named.append(entry)
    Entry.objects.bulk_update(named, ["other_force", "veiled_detail"], BATCH)


def fill_claims_and_veils(apps: Any, editor: Any) -> None:
    """A secret movement needs no veil: it says itself that it is secret."""
    for model in ("Claim", "Veil"):
        for row in apps.get_model("ledgers", model).objects.all():
            kind, pk = subject_of(row.url)
            if kind == "topics":
                row.topic_id = pk
                row.save()
    apps.get_model("ledgers", "Veil").objects.filter(topic_id=None).delete()


def fill_the_staff_log(apps: Any, editor: Any) -> None:
    Log, Deal = apps.get_model("world", "StaffLogEntry"), apps.get_model("ledgers", "Deal")
    House, Notice = apps.get_model("ledgers", "House"), apps.get_model("notices", "Notice")
    lines = list(Log.objects.all())
    for line in lines:
        kind, pk = subject_of(line.url)
        if kind in ("topics", "movements"):
            setattr(line, f"{kind[:-1]}_id", pk)
        elif kind == "deals":
            deal = Deal.objects.get(pk=pk)
            line.other_house_id = deal.proposer_id if line.house_id == deal.partner_id else deal.partner_id
        elif line.summary.startswith("Declined the character "):
            # The character is gone, but its player was told.
            name = line.summary.removeprefix("Declined the character ")
            told = Notice.objects.filter(text__startswith=f"{name} was not approved")
            house = House.objects.filter(holders__in=told.values("member")).order_by("-is_hidden").first()
            line.house_id = house and house.pk
    Log.objects.bulk_update(lines, ["house_id", "other_house_id", "topic_id", "movement_id"], BATCH)


class Migration(migrations.Migration):
    dependencies = [
        ("ledgers", "0003_real_keys"),
        ("notices", "0001_initial"),
        ("world", "0003_real_keys"),
    ]

    operations = [
        migrations.RunPython(fill_postings),
        migrations.RunPython(fill_entries),
        migrations.RunPython(fill_claims_and_veils),
        migrations.RunPython(fill_the_staff_log),
    ]
