"""A generated region's dues, deals, petitions and marches."""

from ledgers.bundles import Bundle
from ledgers.parts import Part
from ledgers.services import deals, levies, movements, petitions
from ledgers.services.lieges import set_liege
from ledgers.services.payments import Instalments
from ledgers.services.upkeep import set_upkeep
from warroom.accounts.models import Member
from warroom.ops.generating.houses import Seat

REASON = "For the generated realm"


def start_dues(staff: Member, seats: list[Seat]) -> None:
    """Every House can pay these for ever."""
    set_upkeep(actor=staff, resource="gold", per_1000_men=1)
    liege, *vassals = seats
    for it in vassals:
        set_liege(actor=staff, house=it.house, liege=liege.house, tax_percent=10, reason=REASON)


def play(staff: Member, seats: list[Seat]) -> None:
    for at, partner in enumerate(seats[-3:]):
        deal = deals.propose_deal(
            actor=seats[0].holder,
            house=seats[0].house,
            partner=partner.house,
            gives=Bundle(goods={"gold": 10}),
            asks=Bundle(),
            asks_daily=Instalments("food", 1, 100),
        )
        if at < 2:
            deals.accept_deal(actor=partner.holder, deal=deal)

    last = seats[-1]
    levies.set_levy(actor=staff, house=last.house, cap=40_000, pool=5_000, reason=REASON)
    petitions.ask_to_muster(actor=last.holder, house=last.house, castle=last.castle, men=100)

    march = movements.request_movement(
        actor=seats[1].holder,
        force=seats[1].castle.garrison,
        destination=seats[1].field,
        part=Part(men=100),
    )
    movements.accept_movement(actor=staff, movement=march, arrives_at=movements.after_days(60))
    for seat in seats[::5]:
        movements.request_movement(actor=seat.holder, force=seat.fleet, destination=seat.field)
