from collections.abc import Mapping

from django.urls import reverse
from pydantic import ValidationError

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_not_deleted, require_staff
from warroom.core.errors import Refusal
from warroom.core.house_rules import PLAIN_SETTINGS, HouseRules
from warroom.core.values import plain_message
from warroom.world.lock import reread, write_lock
from warroom.world.models import StaffLogEntry, World, signed_by
from warroom.world.selectors import describe_setting


def record_staff_action(
    actor: Member | None,  # None for the site, where staff have set it to act for them
    summary: str,
    *,
    reason: str = "",
    url: str = "",
    interested: bool = False,
    house_id: int | None = None,
    other_house_id: int | None = None,
    topic_id: int | None = None,
    movement_id: int | None = None,
) -> None:
    StaffLogEntry.objects.create(
        **signed_by(actor),
        summary=summary,
        reason=reason,
        url=url,
        interested=interested,
        house_id=house_id,
        other_house_id=other_house_id,
        topic_id=topic_id,
        movement_id=movement_id,
    )


@write_lock()
def set_house_rules(*, actor: Member, changes: Mapping[str, object], reason: str) -> None:
    require_staff(actor)
    world = World.load()
    try:
        rulings = HouseRules.model_validate({**world.house_rules, **changes})
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal("bad_house_rule", plain_message(fault), field=str(fault["loc"][0])) from None
    before = world.all_rulings
    changed = [
        f"{field.title}: {describe_setting(before, name)} → {describe_setting(rulings, name)}"
        for name, field in HouseRules.model_fields.items()
        if name in PLAIN_SETTINGS and getattr(before, name) != getattr(rulings, name)
    ]
    changed += ["The forum's own bonuses"] * (before.bonuses != rulings.bonuses)
    if not changed:
        return
    World.objects.update(house_rules=rulings.model_dump(mode="json", exclude_defaults=True))
    summary = f"Changed the house rules. {'; '.join(changed)}"
    record_staff_action(actor, summary, reason=reason, url=reverse("rules"))


@write_lock()
def show_odds(*, actor: Member, shows_odds: bool, reason: str) -> None:
    require_staff(actor)
    if World.objects.exclude(shows_odds=shows_odds).update(shows_odds=shows_odds):
        summary = f"Turned the odds {'on' if shows_odds else 'off'}"
        record_staff_action(actor, summary, reason=reason, url=reverse("rules"))


@write_lock()
def name_world(*, actor: Member, name: str) -> None:
    require_staff(actor)
    World.objects.update(name=name)
    record_staff_action(actor, f"Named the realm {name}")


@write_lock()
def set_staff(*, actor: Member, member: Member, is_staff: bool, reason: str) -> None:
    require_staff(actor)
    reread(member)
    require_not_deleted(member)
    if member.is_staff == is_staff:
        return
    if not is_staff and not Member.objects.filter(is_staff=True).exclude(pk=member.pk).exists():
        raise Refusal("last_staff", "The site needs one member of staff. Appoint another first.")
    member.is_staff = is_staff
    member.save(update_fields=["is_staff"])
    summary = f"Made {member} staff" if is_staff else f"Removed {member} from staff"
    record_staff_action(actor, summary, reason=reason)
