"""Putting what staff do on the record."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Model
from django.utils.text import slugify

from ledgers.access import holds
from ledgers.listener import listener
from ledgers.models import Character, Deal, Force, House, Movement
from ledgers.models.named import Named, name_key
from ledgers.services.journal import HasPage
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.services import record_staff_action


def record_edit(
    actor: Member, summary: str, about: HasPage, reason: str = "", *, houses: Collection[House] = ()
) -> None:
    record_staff_action(actor, summary, reason=reason, **log_keys(about))
    listener().ledgers_edited(actor, houses)


def log_keys(about: HasPage) -> dict[str, Any]:
    """What a line of the staff log links to, and whose ledger it is hidden with."""
    house = about if isinstance(about, House) else getattr(about, "house", None)
    url = about.url_in_list if isinstance(about, Character) else about.get_absolute_url()
    return {"url": url, "house_id": house.pk if house else None}


def record_if_standing_in(actor: Member, house: House, summary: str, about: HasPage) -> None:
    """Staff may act for any House. Its holders are told, and anyone can read that they did."""
    if actor.is_staff and not holds(actor, house):
        url, parties = about.get_absolute_url(), _parties_to(about)
        record_staff_action(
            actor,
            f"For {house}: {summary}",
            url=url,
            house_id=house.pk,
            other_house_id=next((pk for pk in parties if pk != house.pk), None),
            movement_id=about.pk if isinstance(about, Movement) else None,
        )
        notify(house.holders.all(), f"{actor} acted for {house}: {summary}", url)


def _parties_to(about: HasPage) -> list[int]:
    if isinstance(about, Deal):
        return [about.proposer_id, about.partner_id]
    return list(filter(None, [getattr(about, "house_id", None)]))


def save_changes(row: Named, fields: Mapping[str, object]) -> str:
    """Saves `fields` to a new or existing row, and says in words what changed."""
    changes = set_fields(row, fields, is_new=row.pk is None)
    _require_new_name(row)
    row.save()
    return changes


def set_fields(row: Named, fields: Mapping[str, object], *, is_new: bool = False) -> str:
    """As `save_changes`, but only in memory."""
    changes = []
    for name, value in fields.items():
        if not is_new and getattr(row, name) != value:
            before, after = getattr(row, name), value
            changes.append(f"{name.replace('_', ' ')} {_shown(row, before)} → {_shown(row, after)}")
        setattr(row, name, value)
    return "added" if is_new else ", ".join(changes)


def free_slug(model: type[Model], name: str, reserved: frozenset[str] = frozenset()) -> str:
    base = slugify(name)[:70] or str(model._meta.model_name)
    taken = {*model._default_manager.filter(slug__startswith=base).values_list("slug", flat=True)}
    slug, number = base, 1
    while slug in taken | reserved | {"new"}:
        number += 1
        slug = f"{base}-{number}"
    return slug


def _shown(row: Named, value: object) -> str:
    if isinstance(value, Force) and value.house != getattr(row, "house", None):
        return f"one of {value.house}'s"  # whose ledger may be hidden
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)


def _require_new_name(row: Named) -> None:
    others = type(row)._default_manager.exclude(pk=row.pk)
    if twin := others.filter(key=name_key(row.name)).first():
        message = f"There is already a {row._meta.verbose_name} called {twin}."
        raise Refusal("name_taken", message, field="name")
