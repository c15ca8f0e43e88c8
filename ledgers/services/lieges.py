"""Who owes taxes to whom."""

from ledgers.models import House
from ledgers.services.adjustments import open_adjustment
from ledgers.services.records import record_edit
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock


@write_lock()
def set_liege(
    *, actor: Member, house: House, liege: House | None, tax_percent: int, reason: str
) -> None:
    journal = open_adjustment(actor, reason)
    reread(house, liege)
    if not 0 <= tax_percent <= 100:
        raise Refusal("bad_tax", "A tax is from 0 to 100%.", field="tax_percent")
    if extinct := next((it for it in (house, liege) if it and it.is_extinct), None):
        raise Refusal("extinct", f"{extinct} is extinct.", field="liege")
    _require_no_circle(house, liege)
    house.liege, house.tax_percent = liege, tax_percent if liege else 0
    house.save(update_fields=["liege", "tax_percent"])
    summary = (
        f"{house} is sworn to {liege}, at {tax_percent}%" if liege else f"{house} has no liege"
    )
    journal.note(house, summary)
    record_edit(actor, summary, house, reason)


def _require_no_circle(house: House, liege: House | None) -> None:
    chain = [house]
    while liege:
        chain.append(liege)
        if liege == house:
            message = f"{house} would be its own liege: {' → '.join(map(str, chain))}."
            raise Refusal("circle_of_lieges", message, field="liege")
        liege = liege.liege
