"""The only code that changes a balance. Callers hold the write lock."""

from collections.abc import Iterable
from datetime import datetime
from typing import Protocol

from django.db.models import Max, Model
from django.utils import timezone

from ledgers.models import Cause, Entry, Force, Good, House, Posting, Resource, Stock
from ledgers.models.journal import DAILY_CAUSES
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER
from warroom.notices.services import notify
from warroom.world.lock import is_behind
from warroom.world.models import World, signed_by


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


_KEYS = ("topic_id", "engagement_id", "movement_id", "deal_id", "petition_id", "house_id")


def keys_of(about: HasPage | None) -> dict[str, int | None]:
    """A posting's keys: the row's own id, and those of the topic or House that it belongs to."""
    keys = {key: getattr(about, key, None) for key in _KEYS}
    if isinstance(about, Model) and (own := f"{about._meta.model_name}_id") in keys:
        keys[own] = about.pk
    return keys


class Journal:
    """One posting, open for entries. `about` is what its entries link to.

    `house` is for a reason that tells of one House's ledger, but goes in another's journal too.
    """

    def __init__(
        self,
        cause: Cause,
        *,
        actor: Member | None,
        reason: str = "",
        about: HasPage | None = None,
        source: str = "",
        revision: int = 1,
        at: datetime | None = None,
        house: House | None = None,
    ) -> None:
        self.actor = actor
        self._clock_is_held = is_behind() or World.load().is_held
        self.posting = Posting.objects.create(
            **signed_by(actor),
            **keys_of(about) | ({"house_id": house.pk} if house else {}),
            cause=cause,
            reason=reason,
            label=str(about or "")[:200],
            url=about.get_absolute_url() if about else "",
            source=source,
            revision=revision,
            at=at or timezone.now(),
        )

    def change(
        self,
        force: Force,
        resource: str,
        amount: int,
        *,
        of_house: House | None = None,
        detail: str = "",
        toll: str = "",
        naming: Force | None = None,
    ) -> None:
        """`naming` is another force whose name is in the detail."""
        if not amount:
            return
        stock, _ = Stock.objects.get_or_create(force=force, resource=resource, of_house=of_house)
        _require_room(force, stock, amount)
        stock.amount += amount
        stock.save(update_fields=["amount"])
        self._append(
            house_id=force.house_id,
            force=force,
            resource=resource,
            of_house=of_house,
            change=amount,
            balance=stock.amount,
            toll=toll,
            **_worded(force.house_id, detail, naming),
        )

    def move(
        self,
        source: Force,
        target: Force,
        resource: str,
        amount: int,
        *,
        of_house: House | None = None,
        name: str = "",
    ) -> None:
        # A castle's old and new garrisons have one name, so the Houses tell them apart.
        are_namesakes = source.name == target.name
        for force, change, way, other in (
            (source, -amount, "to", target),
            (target, amount, "from", source),
        ):
            detail = f"{name} {way} {other.house if are_namesakes else other}".strip()
            naming = None if are_namesakes else other
            self.change(force, resource, change, of_house=of_house, detail=detail, naming=naming)

    def note(
        self,
        house: House,
        detail: str,
        resource: str = Resource.RECORD,
        force: Force | None = None,
        toll: str = "",
        *,
        naming: Force | None = None,
        undoes: Entry | None = None,
    ) -> None:
        """An entry for something that has no balance, such as a death or a new rating."""
        words = _worded(house.pk, detail, naming)
        self._append(
            house=house, force=force, resource=resource, change=0, toll=toll, undoes=undoes, **words
        )

    def set(self, row: Model, **fields: object) -> None:
        """Changes something that has no balance, and keeps what it was, for a correction."""
        columns = [f"{name}_id" if hasattr(row, f"{name}_id") else name for name in fields]
        before = type(row)._default_manager.values(*columns).get(pk=row.pk)
        for name, value in fields.items():
            setattr(row, name, value)
        row.save(update_fields=list(fields))
        after = {column: getattr(row, column) for column in columns}
        model = str(row._meta.model_name)
        self.posting.imprints.create(model=model, row_id=row.pk, before=before, after=after)

    def tell(self, members: Iterable[Member | None], text: str, url: str) -> None:
        """For a notice that must wait with the entries, in a journal that does not write yet."""
        notify(members, text, url)

    def tell_staff(self, text: str, url: str) -> None:
        self.tell(Member.objects.filter(is_staff=True), text, url)

    def _append(self, **fields: object) -> None:
        force = fields["force"]
        if self._clock_is_held and isinstance(force, Force) and force.is_garrison:
            require_clock_not_held()
        fields["is_daily"] = self.posting.cause in DAILY_CAUSES
        last = Entry.objects.aggregate(last=Max("seq"))["last"] or 0
        Entry.objects.create(seq=last + 1, posting=self.posting, **fields)


def _worded(house_id: int, detail: str, other: Force | None) -> dict[str, object]:
    """A reader who may not see the other House's ledger is told only which House it is."""
    if other is None or other.house_id == house_id:
        return {"detail": detail}
    before, named, after = detail.rpartition(other.name)
    instead = other.house if before.endswith(("to ", "from ")) else f"a force of {other.house}"
    veiled = f"{before}{instead}{after}" if named else detail
    return {"detail": detail, "other_force": other, "veiled_detail": veiled}


def require_clock_not_held() -> None:
    """The missed days must meet the castles as they were."""
    if is_behind():
        message = "The clock is catching up, and castles cannot change until it has. Try again."
        raise Refusal("catching_up", message, status=409, retry_after=5)
    if World.load().is_held:
        message = "The clock holds after an outage. Castles cannot change until staff start it."
        raise Refusal("clock_held", message, status=409)


def _require_room(force: Force, stock: Stock, amount: int) -> None:
    if 0 <= stock.amount + amount <= MAX_NUMBER:
        return
    good = Good.objects.filter(slug=stock.resource).first()
    what = good.name.lower() if good else f"{stock.of_house or ''} {stock.resource}".strip()
    field = "goods" if good else stock.resource
    if amount > 0:
        message = f"{force} cannot hold more than {MAX_NUMBER:,} {what}."
        raise Refusal("too_many", message, field=field)
    message = f"{force} has {stock.amount:,} {what}, fewer than the {-amount:,} needed."
    raise Refusal("not_enough", message, field=field)
