"""What a member may do where forces stand together, and about a declaration."""

from collections.abc import Iterable, Iterator

from battles.access import may_withdraw
from battles.models import Topic
from battles.rules.sides import SIDES
from battles.selectors.contacts import Contact
from battles.selectors.declarations import Draft, holds_or_borrows, size_of
from battles.services.declarations import kind_of_attack, require_may_declare, require_may_join
from ledgers.access import may_command
from ledgers.models import Force
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not
from warroom.core.words import mid_sentence


def contact_options(viewer: Viewer, contact: Contact, force: Force | None = None) -> list[Option]:
    """For the member's own forces there; or for that one `force`, which staff may stand in for."""
    if force:
        own = [it for it in contact.forces if it == force and may_command(viewer, it)]
    else:
        own = _own(viewer, contact.forces)
    options: dict[str, Option] = {}
    for mine in own:
        suffix = f" with {mine.house}" if len({it.house for it in own}) > 1 else ""
        for target in sorted(contact.forces, key=size_of, reverse=True):
            kind = Topic.Kind.SIEGE if target.is_garrison else kind_of_attack(mine)
            if _are_allies(mine, target, contact.drafts):
                continue
            if not why_not(require_may_declare, mine, target, kind, contact.drafts):
                option = _declaring(mine, target, suffix)
                options.setdefault(option.label, option)
    return list(options.values())


def _are_allies(one: Force, other: Force, drafts: Iterable[Draft]) -> bool:
    sides = ((it.side_of(one.house), it.side_of(other.house)) for it in drafts)
    return any(own and own == theirs for own, theirs in sides)


def staff_options(draft: Draft) -> list[Option]:
    args, bar = (draft.declaration.pk,), draft.why_not_open
    return [
        Option("Open it", "open-declaration", args, is_main=True, is_at_once=True, why_not=bar),
        Option("Change it first", "change-declaration", args),
        Option("Decline", "decline-declaration", args),
    ]


def declaration_options(viewer: Viewer, draft: Draft) -> list[Option]:
    if not draft.is_pending:
        return []
    declaration = draft.declaration
    options = [*(staff_options(draft) if viewer.is_staff else ()), *_joining(viewer, draft)]
    for ally in draft.allies:
        if ally.pledge and may_withdraw(viewer, ally.pledge):
            label = f"Keep {ally.house} out"
            options.append(Option(label, "withdraw-pledge", (ally.pledge.pk,), is_at_once=True))
    if may_withdraw(viewer, declaration):
        args = (declaration.pk,)
        options.append(Option("Withdraw", "withdraw-declaration", args, is_at_once=True))
    return options


def _own(viewer: Viewer, forces: Iterable[Force]) -> list[Force]:
    """The one to name comes first: a garrison or a lent force goes only if there is no other."""
    own = (it for it in forces if holds_or_borrows(viewer.member, it))
    return sorted(own, key=lambda it: (it.is_garrison, bool(it.lent_to), -size_of(it)))


def _declaring(force: Force, target: Force, suffix: str) -> Option:
    if target.is_garrison:
        label = f"Besiege {mid_sentence(target.castle.name)}{suffix}"
        return Option(label, "besiege", (force.pk,), is_at_once=True)
    whom = f"{target.house}'s fleet" if target.is_fleet else mid_sentence(target.house.name)
    data = {"target": target.pk}
    return Option(f"Attack {whom}{suffix}", "attack", (force.pk,), data, is_at_once=True)


def _joining(viewer: Viewer, draft: Draft) -> Iterator[Option]:
    args, offered = (draft.declaration.pk,), set()
    for force in _own(viewer, draft.present):
        for side, lead in zip(SIDES, draft.banners, strict=False):
            is_own_side = force.house == lead.house
            label = f"Add {force}" if is_own_side else f"Join {lead.house} with {force.house}"
            if label not in offered and not why_not(require_may_join, draft, force, side):
                offered.add(label)
                data = {"force": force.pk, "side": side}
                yield Option(label, "join-declaration", args, data, is_at_once=True)
