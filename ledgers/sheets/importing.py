"""Laying a sheet over the ledgers, all or nothing. A preview is the plan alone."""

from functools import partial

from django.urls import reverse

from ledgers.sheets.armies import import_army
from ledgers.sheets.castles import import_castle
from ledgers.sheets.characters import import_character
from ledgers.sheets.columns import MAP_KINDS
from ledgers.sheets.draft import Draft
from ledgers.sheets.houses import import_house
from ledgers.sheets.lieges import import_lieges
from ledgers.sheets.own_columns import fill_own_columns, make_kept, own_columns_of
from ledgers.sheets.places import import_place, position_places
from ledgers.sheets.planning import Outcome, plan_and_save
from ledgers.sheets.players import invite_players
from ledgers.sheets.reading import Row, Sheet
from ledgers.sheets.roads import import_road
from ledgers.sheets.rows import SUBJECTS
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.progress import Tracker, untracked
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.bulk import any_of
from warroom.world.services import record_staff_action

_IMPORTERS = {
    "houses": import_house,
    "armies": import_army,
    "castles": import_castle,
    "characters": import_character,
    "places": import_place,
    "roads": import_road,
}


def import_sheet(
    *,
    actor: Member,
    sheet: Sheet,
    reason: str,
    dry_run: bool = False,
    seen: str | None = None,
    scale: str = "",
    track: Tracker = untracked,
) -> Outcome:
    """With `seen`, the digest of a preview, it saves only if the changes are still the same.

    `scale` says what a sheet of places means by its X and Y.
    """

    def should_save(outcome: Outcome) -> bool:
        return not (dry_run or outcome.faults) and seen in (None, outcome.digest)

    plan = partial(_plan, sheet=sheet, scale=scale, track=track)
    return plan_and_save(actor, reason, plan, should_save, track)


def _plan(draft: Draft, sheet: Sheet, scale: str, track: Tracker) -> Outcome:
    faults, own_columns = list(sheet.faults), own_columns_of(draft, sheet.kind)
    subject = SUBJECTS.get(sheet.kind, "")
    rows_by_name: dict[str, int] = {}
    faults += make_kept(draft, sheet, own_columns)
    laid: list[Row] = []
    for row in track(sheet.rows, "Checking rows"):
        try:
            keyed = {draft.new_keys.get(key, key): it for key, it in row.values.items()}
            values = draft.spellings.of_row(keyed)
            name = values.get(subject)
            if name and (first := rows_by_name.setdefault(name, row.number)) != row.number:
                raise Refusal("named_twice", f"{name} is already in row {first}.", field=subject)
            if row.adds:
                draft.note("An amount with a + is added. Importing this sheet twice adds again.")
            _IMPORTERS[sheet.kind](draft, values)
            laid.append(Row(row.number, dict(values)))
        except Refusal as refusal:
            faults.append(sheet.fault_at(row.number, refusal.field, refusal.message))
    fill_own_columns(draft, sheet.kind, own_columns, laid)
    faults += import_lieges(draft, sheet, laid)
    faults += position_places(draft, sheet, laid, scale)
    invited = invite_players(draft, laid) if sheet.kind == "houses" else 0
    faults.sort(key=lambda it: it.row or 0)
    draft.pending.later(partial(_announce, draft, sheet.kind))
    return Outcome(draft.changes, [*sheet.notes, *draft.notes], faults, invitations=invited)


def _announce(draft: Draft, kind: str) -> None:
    url = reverse("realm" if kind in MAP_KINDS else "journal")
    holders = Member.objects.filter(houses__in=any_of(draft.pending.changed_houses)).distinct()
    notify(holders, f"An imported sheet changed your ledger. {draft.reason}", url, but=draft.actor)
    summary = f"Imported a sheet of {kind}: {counted(len(draft.changes), 'change')}"
    record_staff_action(draft.actor, summary, reason=draft.reason, url=url)
