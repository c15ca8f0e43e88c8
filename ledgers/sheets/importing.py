"""Laying a sheet over the ledgers, all or nothing. A preview is the same work, rolled back."""

import hashlib
from dataclasses import dataclass

from django.urls import reverse

from ledgers.listener import listener
from ledgers.models import House
from ledgers.sheets.armies import import_army
from ledgers.sheets.castles import import_castle
from ledgers.sheets.characters import import_character
from ledgers.sheets.columns import MAP_KINDS
from ledgers.sheets.draft import Draft
from ledgers.sheets.houses import import_house
from ledgers.sheets.lieges import import_lieges
from ledgers.sheets.own_columns import fill_own_columns, make_kept
from ledgers.sheets.places import import_place, position_places
from ledgers.sheets.players import invite_players
from ledgers.sheets.reading import Fault, Row, Sheet
from ledgers.sheets.roads import import_road
from ledgers.sheets.rows import SUBJECTS
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action
from warroom.world.trials import trial

_IMPORTERS = {
    "houses": import_house,
    "armies": import_army,
    "castles": import_castle,
    "characters": import_character,
    "places": import_place,
    "roads": import_road,
}


@dataclass
class Outcome:
    changes: list[str]
    notes: list[str]
    faults: list[Fault]
    is_saved: bool = False
    invitations: int = 0

    @property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self.changes).encode()).hexdigest()


@write_lock()
def import_sheet(
    *,
    actor: Member,
    sheet: Sheet,
    reason: str,
    dry_run: bool = False,
    seen: str | None = None,
    scale: str = "",
) -> Outcome:
    """With `seen`, the digest of a preview, it saves only if the changes are still the same.

    `scale` says what a sheet of places means by its X and Y.
    """
    require_staff(actor)
    with trial() as tried:
        draft, faults = Draft(actor, reason), list(sheet.faults)
        subject = SUBJECTS.get(sheet.kind, "")
        rows_by_name: dict[str, int] = {}
        faults += make_kept(draft, sheet)
        laid: list[Row] = []
        for row in sheet.rows:
            try:
                keyed = {draft.new_keys.get(key, key): it for key, it in row.values.items()}
                values = draft.spellings.of_row(keyed)
                name = values.get(subject)
                if name and (first := rows_by_name.setdefault(name, row.number)) != row.number:
                    raise Refusal(
                        "named_twice", f"{name} is already in row {first}.", field=subject
                    )
                if row.adds:
                    draft.note(
                        "An amount with a + is added. Importing this sheet twice adds again."
                    )
                _IMPORTERS[sheet.kind](draft, values)
                laid.append(Row(row.number, dict(values)))
            except Refusal as refusal:
                faults.append(sheet.fault_at(row.number, refusal.field, refusal.message))
        fill_own_columns(draft, sheet.kind, laid)
        faults += import_lieges(draft, sheet, laid)
        faults += position_places(draft, sheet, laid, scale)
        invited = invite_players(draft, laid) if sheet.kind == "houses" else 0
        faults.sort(key=lambda it: it.row or 0)
        outcome = Outcome(draft.changes, [*sheet.notes, *draft.notes], faults, invitations=invited)
        if draft.changes and not (dry_run or faults) and seen in (None, outcome.digest):
            _save(draft, sheet.kind)
            outcome.is_saved = tried.is_kept = True
    return outcome


def _save(draft: Draft, kind: str) -> None:
    draft.close()
    summary, url = (
        f"Imported a sheet of {kind}",
        reverse("realm" if kind in MAP_KINDS else "journal"),
    )
    changed = House.objects.filter(entries__posting=draft.batch.posting)
    holders = Member.objects.filter(houses__in=changed).distinct()
    notify(holders, f"An imported sheet changed your ledger. {draft.reason}", url, but=draft.actor)
    summary += f": {counted(len(draft.changes), 'change')}"
    record_staff_action(draft.actor, summary, reason=draft.reason, url=url)
    listener().ledgers_edited(draft.actor)
