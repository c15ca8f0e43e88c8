"""Corrections and voids left garrisons with no castle, and armies on the open sea."""

from typing import Any

from django.db import migrations
from django.db.models import Max

REASON = "Mended in an upgrade, after a correction or a void"


class Books:
    def __init__(self, apps: Any) -> None:
        self.Entry, self.Force, self.Stock, self.Posting = (
            apps.get_model("ledgers", it) for it in ("Entry", "Force", "Stock", "Posting")
        )

    def open(self) -> None:
        self.posting = self.Posting.objects.create(cause="correction", reason=REASON)

    def write(self, force: Any, detail: str, **fields: object) -> None:
        seq = self.Entry.objects.aggregate(last=Max("seq", default=0))["last"] + 1
        fields = {"resource": "record", "change": 0} | fields
        self.Entry.objects.create(
            seq=seq, posting=self.posting, house_id=force.house_id, force=force, detail=detail, **fields
        )

    def move(self, stock: Any, target: Any) -> None:
        source, amount = stock.force, stock.amount
        holding = {"resource": stock.resource, "of_house_id": stock.of_house_id}
        gain, _ = self.Stock.objects.get_or_create(force=target, **holding)
        stock.amount, gain.amount = 0, gain.amount + amount
        stock.save()
        gain.save()
        self.write(source, "to the castle", change=-amount, balance=0, **holding)
        self.write(target, "from a second garrison", change=amount, balance=gain.amount, **holding)


def mend_garrisons(apps: Any, editor: Any) -> None:
    books, Castle = Books(apps), apps.get_model("ledgers", "Castle")
    for phantom in books.Force.objects.filter(kind="garrison", castle=None, is_disbanded=False):
        books.open()
        castle = Castle.objects.get(place=phantom.place_id)
        joins = castle.garrison.house_id == phantom.house_id and not phantom.claim_id
        held = phantom.stocks.filter(amount__gt=0)
        for stock in held if joins else held.filter(resource="smallfolk"):
            books.move(stock, castle.garrison)
        if joins:
            phantom.dragons.update(force=castle.garrison)
            phantom.characters.update(force=castle.garrison)
        if held.all().exists() or phantom.characters.exists() or phantom.claim_id:
            phantom.kind, phantom.name = "army", f"The army outside {castle.name}"[:100]
            books.write(phantom, f"{phantom.name} was a garrison with no castle")
        else:
            phantom.is_disbanded = True
        phantom.save()


def mend_imprints(apps: Any, editor: Any) -> None:
    """A sunk army was disbanded before its imprint was taken, which so forgot its fleet."""
    Force, Imprint = apps.get_model("ledgers", "Force"), apps.get_model("ledgers", "Imprint")
    armies, fleets = (Force.objects.filter(kind=it).values("pk") for it in ("army", "fleet"))
    of_forces = Imprint.objects.filter(model="force").order_by("pk")
    for imprint in of_forces.filter(row_id__in=armies):
        if imprint.before == imprint.after == {"aboard_id": None}:
            # A fleet's own imprint came straight after those of its passengers.
            later = of_forces.filter(posting=imprint.posting_id, pk__gt=imprint.pk, row_id__in=fleets)
            if own := later.first():
                imprint.before = {"aboard_id": own.row_id}
                imprint.save()


def mend_armies_at_sea(apps: Any, editor: Any) -> None:
    books, Place = Books(apps), apps.get_model("ledgers", "Place")
    Imprint = apps.get_model("ledgers", "Imprint")
    standing = books.Force.objects.filter(is_disbanded=False)
    for army in standing.filter(kind="army", aboard=None, place__terrain="sea"):
        books.open()
        imprints = Imprint.objects.filter(model="force", row_id=army.pk).order_by("-pk")
        carrier = next((it.before["aboard_id"] for it in imprints if it.before.get("aboard_id")), 0)
        fleet = standing.filter(pk=carrier, place=army.place_id, claim=army.claim_id).first()
        if fleet:
            army.aboard = fleet
            books.write(army, f"{army.name} is aboard its fleet again")
        else:
            seat = army.house.seat and army.house.seat.place
            dry = [it for it in (army.came_from, seat) if it and it.terrain != "sea"]
            army.place, army.came_from = [*dry, Place.objects.exclude(terrain="sea").first()][0], None
            books.write(army, f"{army.name} had no ships, and is ashore at {army.place.name}")
        army.save()


class Migration(migrations.Migration):
    dependencies = [("ledgers", "0005_veils_by_topic")]

    operations = [
        migrations.RunPython(mend_garrisons),
        migrations.RunPython(mend_imprints),
        migrations.RunPython(mend_armies_at_sea),
    ]
