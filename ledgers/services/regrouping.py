"""What a holder can do with forces that stand at one place, with no need of staff."""

from ledgers.access import require_command, require_holder
from ledgers.listener import listener
from ledgers.models import Cause, Force
from ledgers.parts import Part
from ledgers.services.forces import (
    disband_if_empty,
    hand_over,
    merge_into,
    require_active,
    require_free,
    split_off,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_if_standing_in
from ledgers.services.shipping import require_no_landing
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def transfer(
    *, actor: Member, source: Force, part: Part, target: Force | None = None, name: str = ""
) -> Force:
    """With no target, the part becomes a new force."""
    reread(source, target)
    require_command(actor, source)
    require_free(source)
    if not part:
        raise Refusal("nothing_chosen", "Say what is to be handed over.")
    if target:
        _require_together(actor, source, target)
    target = target or split_off(source, name)
    require_no_landing(source, target, part)
    hand_over(Journal(Cause.TRANSFER, actor=actor, about=target), source, target, part)
    disband_if_empty(source)
    summary = f"handed {part} from {source} to {target}"
    record_if_standing_in(actor, source.house, summary, target)
    return target


@write_lock()
def merge(*, actor: Member, source: Force, target: Force) -> None:
    reread(source, target)
    require_command(actor, source)
    require_free(source)
    _require_together(actor, source, target)
    if source.is_garrison:
        message = "A garrison stays with its castle. Hand over its men instead."
        raise Refusal("garrison_stays", message)
    if source.is_fleet != target.is_fleet:
        raise Refusal("wrong_force", "A fleet merges only with a fleet.", field="target")
    merge_into(Journal(Cause.TRANSFER, actor=actor, about=target), source, target)
    record_if_standing_in(actor, source.house, f"merged {source} into {target}", target)


@write_lock()
def rename_force(*, actor: Member, force: Force, name: str) -> None:
    reread(force)
    require_command(actor, force)
    require_active(force)
    if name == force.name:
        return
    summary = f"{force} is now called {name}"
    force.name = name
    force.save(update_fields=["name"])
    Journal(Cause.TRANSFER, actor=actor, about=force).note(force.house, summary, force=force)
    record_if_standing_in(actor, force.house, summary, force)


@write_lock()
def lend(*, actor: Member, force: Force, member: Member | None) -> None:
    """The borrower can move it, split it and captain it. With no `member`, it is taken back."""
    reread(force)
    require_holder(actor, force.house)
    require_active(force)
    if force.is_garrison:
        raise Refusal("garrison_stays", "A garrison cannot be lent. Split an army from it.")
    if member == force.lent_to:
        return
    news = f"{force} is lent to {member}" if member else f"{force} is taken back"
    notify([member, force.lent_to], f"{news}.", force.get_absolute_url(), but=actor)
    force.lent_to = member
    force.save(update_fields=["lent_to"])
    Journal(Cause.TRANSFER, actor=actor, about=force).note(force.house, news, force=force)
    record_if_standing_in(actor, force.house, news, force)
    listener().holders_changed(actor, force.house)


def _require_together(actor: Member, source: Force, target: Force) -> None:
    if target == source:
        raise Refusal("same_force", "Choose another force.", field="target")
    if target.house != source.house:
        message = f"Only forces of one House can share men, and {target} is {target.house}'s."
        raise Refusal("other_house", message, field="target")
    require_command(actor, target)
    require_free(target, field="target")
    if target.place != source.place:
        message = f"Both must be at one place, but {target} is not at {source.place}."
        raise Refusal("not_here", message, field="target")
