"""Upkeep, two oaths and a tribute. No day ends after this, so no balance has changed by them."""

from ledgers.bundles import Bundle
from ledgers.models import House
from ledgers.services import deals, lieges, upkeep
from ledgers.services.payments import Instalments
from warroom.ops.demo.realm import REASON, Realm


def play(realm: Realm) -> None:
    staff, houses = realm.staff, House.objects.in_bulk(field_name="slug")
    upkeep.set_upkeep(actor=staff, resource="gold", per_1000_men=4, per_ship=1, reason=REASON)
    for vassal, liege, tax in (("tully", "stark", 10), ("redwyne", "tyrell", 20)):
        lieges.set_liege(
            actor=staff, house=houses[vassal], liege=houses[liege], tax_percent=tax, reason=REASON
        )
    tribute = deals.propose_deal(
        actor=realm.stark,
        house=houses["stark"],
        partner=houses["arryn"],
        gives=Bundle(),
        asks=Bundle(),
        gives_daily=Instalments("gold", 20, 30),
        text="To keep the high road open.",
    )
    deals.accept_deal(actor=staff, deal=tribute)
