from collections.abc import Mapping

from django.urls import reverse
from pydantic import ValidationError

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_not_deleted, require_staff
from warroom.core.errors import Refusal
from warroom.core.house_rules import HouseRules
from warroom.core.values import plain_message
from warroom.world.lock import reread, write_lock
from warroom.world.models import StaffLogEntry, World, signed_by
from warroom.world.selectors import RULES_CHANGED, changes_in_words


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
def set_house_rules(
    *,
    actor: Member,
    changes: Mapping[str, object],
    reason: str,
    seen: str = "",
    goods: Mapping[str, str] | None = None,
) -> None:
    """`seen` is the fingerprint of the rules that it changes. `goods` are names by slug."""
    require_staff(actor)
    before = World.load().all_rulings
    require_rules_as_seen(before, seen)
    after = changed_rules(before, changes)
    if changed := changes_in_words(before, after, goods):
        _store(after)
        summary = RULES_CHANGED + "; ".join(changed)
        record_staff_action(actor, summary, reason=reason, url=reverse("rules"))


def changed_rules(before: HouseRules, changes: Mapping[str, object]) -> HouseRules:
    try:
        return HouseRules.model_validate({**dict(before), **changes})
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal("bad_house_rule", plain_message(fault), field=str(fault["loc"][0])) from None


def require_rules_as_seen(rules: HouseRules, seen: str) -> None:
    if seen not in ("", rules.fingerprint()):
        raise Refusal.stale("The house rules have changed since you saw them. Preview this again.")


def rename_in_bonuses(old_name: str, name: str) -> None:
    """A step of renaming a House, which holds the lock."""
    rules = World.load().all_rulings
    bonuses = tuple(
        it.model_copy(update={"when": it.when.model_copy(update={"house": name})})
        if it.names_house(old_name)
        else it
        for it in rules.bonuses
    )
    if bonuses != rules.bonuses:
        _store(changed_rules(rules, {"bonuses": bonuses}))


def _store(rules: HouseRules) -> None:
    World.objects.update(house_rules=rules.model_dump(mode="json", exclude_defaults=True))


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
