"""The import page: give a sheet, check how it was read, then save."""

import hashlib
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ledgers.sheets import grids
from ledgers.sheets.columns import ALL_KINDS, MAP_KINDS
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.kinds import ROW_IS
from ledgers.sheets.positions import SCALE_HELP
from ledgers.sheets.progress import shown_to
from ledgers.sheets.reading import read_sheet
from ledgers.sheets.row_numbers import MAX_TYPED
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff, signed_in
from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES
from warroom.core.words import counted
from warroom.web.errors import refusal_page
from warroom.web.fields import Line, Reason
from warroom.web.giving_way import giving_way

KEPT_SECONDS = 3_600  # between a preview and its import
MOST_SHOWN = 300


class SourceForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"CSV, TSV or XLSX, up to {MAX_FILE_BYTES // 2**20} MB "
        f"and {grids.MAX_ROWS:,} rows.",
    )
    cells = forms.CharField(
        label="Or paste cells",
        required=False,
        strip=False,  # empty cells at the start keep the rows and columns in place
        widget=forms.Textarea(attrs={"rows": 6, "wrap": "off"}),
        help_text="Copy them from the spreadsheet, with their headings.",
    )

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        for field in self.fields.values():
            field.widget.is_expected = True  # one of the two is needed, so neither says optional

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and bool(data["file"]) == bool(data["cells"].strip()):
            raise forms.ValidationError("Choose a file or paste cells: one of the two.")
        return data

    def content(self) -> bytes:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        return bytes(file.read(MAX_FILE_BYTES + 1) if file else cells.encode())


class ChoicesForm(forms.Form):
    kind = forms.ChoiceField(label="A sheet of", choices=[(it, it.title()) for it in ALL_KINDS])
    skip = Line(
        label="Rows to leave out",
        required=False,
        max_length=MAX_TYPED,
        help_text="By their numbers in the spreadsheet, like 3, 7-9.",
    )
    scale = Line(required=False, max_length=100, help_text=SCALE_HELP)
    reason = Reason(initial="Imported from a sheet")


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    actor = signed_in(request)
    try:
        require_staff(actor)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    if request.method != "POST":
        return render(request, "sheets/import.html", {"form": SourceForm()})
    form = SourceForm(request.POST, request.FILES)
    try:
        if "held" in request.POST:
            return _again(request, actor)
        if form.is_valid():
            return _review(request, actor, form.content())
    except Refusal as refusal:
        form.errors.clear()
        form.add_error(None, f"The sheet was not imported. {refusal.message}")
    return render(request, "sheets/import.html", {"form": form}, status=400)


def _key(actor: Member) -> str:
    """One sheet for each member, so that abandoned previews cannot pile up."""
    return f"sheet:{actor.pk}"


def _again(request: HttpRequest, actor: Member) -> HttpResponse:
    content = cache.get(_key(actor), b"")
    if hashlib.sha256(content).hexdigest() != request.POST["held"]:
        raise Refusal.stale("That preview has run out, or a newer one replaced it. Give it again.")
    review = partial(_review, request, actor, content, ChoicesForm(request.POST, label_suffix=""))
    if "save" in request.POST:
        try:
            return review(should_save=True)
        except Refusal as refusal:  # as in a catch-up. The preview keeps the sheet for another try
            messages.error(request, f"The sheet was not imported. {refusal.message}")
    return review()


@giving_way()
def _review(
    request: HttpRequest,
    actor: Member,
    content: bytes,
    choices: ChoicesForm | None = None,
    *,
    should_save: bool = False,
) -> HttpResponse:
    sent = request.POST
    is_valid = choices is not None and choices.is_valid()
    chosen = choices.cleaned_data if choices else {}
    # Another kind of sheet has other columns, so its headings are matched afresh.
    keeps_columns = chosen.get("kind") == sent.get("mapped_as", "")
    mapping = {key: sent.get(key, "") for key in sent if key.startswith("Column ")}
    kind, skip = chosen.get("kind", ""), chosen.get("skip", "")
    saves = is_valid and should_save
    with shown_to(actor) as track:
        sheet = read_sheet(content, kind, mapping if keeps_columns else {}, skip, track=track)
        outcome = import_sheet(
            actor=actor,
            sheet=sheet,
            reason=chosen.get("reason", "A preview"),
            dry_run=not saves,
            seen=sent.get("seen", ""),
            scale=chosen.get("scale", ""),
            track=track,
        )
    if outcome.is_saved:
        messages.success(request, f"Imported, with {counted(len(outcome.changes), 'change')}.")
        if outcome.invitations:
            return redirect("invitations")
        if sheet.kind in MAP_KINDS:
            return redirect("realm")
        return redirect("characters" if sheet.kind == "characters" else "houses")
    if saves and not (outcome.changes or outcome.faults):  # as after a second press
        messages.success(request, "All that this sheet says is in the ledgers already.")
    cache.set(_key(actor), content, KEPT_SECONDS)
    context = {
        "sheet": sheet,
        "outcome": outcome,
        "row_is": ROW_IS[sheet.kind],
        "choices": choices or ChoicesForm(initial={"kind": sheet.kind}, label_suffix=""),
        "held": hashlib.sha256(content).hexdigest(),
        "has_moved": saves and outcome.changes and not outcome.faults,
        "needs_mapping": not sheet.rows
        or any(it.kept_as or not it.column for it in sheet.headings),
        "can_keep": [it.text for it in sheet.headings if it.ways and not it.column],
        "most": MOST_SHOWN,
    }
    return render(request, "sheets/preview.html", context, status=400 if outcome.faults else 200)
