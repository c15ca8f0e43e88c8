"""Who owes taxes to whom."""

from collections import defaultdict

from ledgers.models import Cause, House
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def set_liege(
    *, actor: Member, house: House, liege: House | None, tax_percent: int, reason: str
) -> None:
    require_staff(actor)
    reread(house, liege)
    if not 0 <= tax_percent <= 100:
        raise Refusal("bad_tax", "A tax is from 0 to 100%.", field="tax_percent")
    if extinct := next((it for it in (house, liege) if it and it.is_extinct), None):
        raise Refusal("extinct", f"{extinct} is extinct.", field="liege")
    _require_no_circle(house, liege)
    former, oath = house.liege, (liege, tax_percent if liege else 0)
    if oath == (former, house.tax_percent):
        return
    house.liege, house.tax_percent = oath
    house.save(update_fields=["liege", "tax_percent"])
    summary = (
        f"{house} is sworn to {liege}, at {tax_percent}%" if liege else f"{house} has no liege"
    )
    Journal(Cause.ADJUSTMENT, actor=actor, reason=reason).note(house, summary)
    record_edit(actor, summary, house, reason)
    for told in filter(None, (house, liege)):
        notify(told.holders.all(), f"{summary}.", told.get_absolute_url(), but=actor)
    if former and former != liege:
        news = f"{house} is no longer sworn to {former}."
        notify(former.holders.all(), news, former.get_absolute_url(), but=actor)


def possible_lieges(house: House) -> list[House]:
    """Every living House but itself and those below it."""
    living, vassals = list(House.objects.filter(is_extinct=False)), defaultdict(list)
    for it in living:
        vassals[it.liege_id].append(it.pk)
    below = [house.pk]
    for pk in below:
        below += vassals.pop(pk, [])
    barred = set(below)
    return [it for it in living if it.pk not in barred]


def end_oaths_of(journal: Journal, extinct: House) -> None:
    """Its vassals go free: they do not pass to its own liege."""
    for vassal in extinct.vassals.all():
        news = f"{vassal} has no liege, as {extinct} is extinct"
        journal.note(vassal, news)
        notify(vassal.holders.all(), f"{news}.", vassal.get_absolute_url())
    (extinct.vassals.all() | House.objects.filter(pk=extinct.pk)).update(liege=None, tax_percent=0)


def _require_no_circle(house: House, liege: House | None) -> None:
    chain = [house]
    while liege:
        chain.append(liege)
        if liege == house:
            message = f"{house} would be its own liege: {' → '.join(map(str, chain))}."
            raise Refusal("circle_of_lieges", message, field="liege")
        liege = liege.liege
