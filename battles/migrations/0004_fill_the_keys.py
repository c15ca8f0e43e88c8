"""Ties postings and retreats to their battles, and keeps corrections that lived only in a tally."""

import re
from typing import Any

from django.db import migrations


def fill_engagements(apps: Any, editor: Any) -> None:
    Engagement, Posting = apps.get_model("battles", "Engagement"), apps.get_model("ledgers", "Posting")
    for posting in Posting.objects.filter(engagement_id=None, url__contains="/engagements/"):
        number = int(posting.url.rstrip("/").rpartition("/")[2])
        posting.engagement_id = Engagement.objects.get(topic=posting.topic_id, number=number).pk
        posting.save()


def fill_retreats(apps: Any, editor: Any) -> None:
    """Each was ordered by the last posting before it, of a topic at the place that it left."""
    Topic, Claim = apps.get_model("battles", "Topic"), apps.get_model("ledgers", "Claim")
    Movement, Posting = apps.get_model("ledgers", "Movement"), apps.get_model("ledgers", "Posting")
    for retreat in Movement.objects.filter(is_retreat=True):
        there = Topic.objects.filter(place=retreat.origin_id)
        earlier = Posting.objects.filter(cause__in=["battle", "siege"], at__lte=retreat.at)
        # A garrison that marched out became an army that was never in the topic.
        for topics in (there.filter(participants__force=retreat.force_id), there):
            last = earlier.filter(topic_id__in=topics.values("pk")).order_by("pk").last()
            retreat.ordered_by = retreat.ordered_by or last
        if retreat.ordered_by and there.filter(pk=retreat.ordered_by.topic_id, is_hidden=True):
            retreat.is_secret = True
            if retreat.state in ("pending", "accepted"):
                Claim.objects.filter(forces=retreat.force_id).update(label="secret orders")
        retreat.save()


def void_the_outcomes(apps: Any, editor: Any) -> None:
    """The topic's record still tells how each fight had ended."""
    for topic in apps.get_model("battles", "Topic").objects.filter(state="void"):
        topic.engagements.update(outcome=topic.outcome)


def keep_corrections(apps: Any, editor: Any) -> None:
    """Only those that the last tally still shows: both sides have confirmed any tally since."""
    corrected = apps.get_model("battles", "Engagement").objects.filter(revision__gt=1)
    for battle in corrected.exclude(stage="void"):
        sheet = battle.tallies.order_by("version").last()
        reshaped = battle.tallies.exclude(change="").order_by("version").last()
        revisions = battle.revisions.filter(at__gte=reshaped.at) if reshaped else battle.revisions.all()
        changes = "; ".join(revisions.values_list("changes", flat=True))
        if "Homeland: " in changes:
            battle.overrides["homeland"] = sheet.tally_data["homeland"]
        for side in ("attacker", "defender"):
            keep_side(battle, side, sheet.tally_data[side], sheet.roster_data["sides"][side], changes)
        battle.save()


def keep_side(battle: Any, side: str, host: Any, roster: Any, changes: str) -> None:
    for modifier in host["modifiers"][battle.modifiers.filter(side=side).count() :]:
        battle.modifiers.create(side=side, **modifier)
    if "fights for the King" in changes:
        battle.topic.parties.filter(side=side).update(royal=host["royal"])
    counts = re.findall(rf"The {side}'s scorpions: (\d+) → (\d+)", changes)
    if more := sum(int(after) - int(before) for before, after in counts):
        battle.overrides[f"scorpions {side}"] = more
    houses = {line["house"]: line["house_id"] for line in roster["forces"]}
    for contingent in host["forces"]:
        for rating in ("strength", "sea"):
            if f"{contingent['house']}'s {rating.title()}: " in changes:
                battle.overrides[f"{rating} {houses[contingent['house']]}"] = contingent[rating]


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_overrides"), ("ledgers", "0006_mend_strays")]

    operations = [
        migrations.RunPython(fill_engagements),
        migrations.RunPython(fill_retreats),
        migrations.RunPython(void_the_outcomes),
        migrations.RunPython(keep_corrections),
    ]
