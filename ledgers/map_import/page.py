"""The page: give an export, choose what to take, then save.

The preview's form carries what was read from the file, so any web process can finish the import.
"""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ledgers.cartography.azgaar.export import MAX_EXPORT_BYTES
from ledgers.cartography.azgaar.survey import Survey, survey
from ledgers.map_import.choices import ChoicesForm, usual_choices
from ledgers.map_import.importing import import_map
from ledgers.map_import.sketch import sketch
from ledgers.sheets.progress import shown_to
from ledgers.sheets.uploads import MOST_SHOWN
from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.core.files import megabytes
from warroom.web.giving_way import giving_way
from warroom.web.guards import staff_only

_SALT = "import-map"
MAX_HELD_BYTES = 2 * 2**20  # to stay within the limit on a form's text


class ExportForm(forms.Form):
    file = forms.FileField(
        label="The export",
        help_text=f"A JSON file, up to {megabytes(MAX_EXPORT_BYTES)}.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


@staff_only
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "map_import/upload.html", {"form": ExportForm(label_suffix="")})
    form = ExportForm(request.POST, request.FILES, label_suffix="")
    try:
        if held := request.POST.get("held"):
            return _review(request, _opened(held), held, request.POST)
        if form.is_valid():
            with giving_way():
                read = survey(form.cleaned_data["file"].read(MAX_EXPORT_BYTES + 1))
            return _review(request, read, _held(read), usual_choices())
    except Refusal as refusal:
        form.errors.clear()
        form.add_error(None, f"The map was not imported. {refusal.message}")
    return render(request, "map_import/upload.html", {"form": form}, status=400)


def _held(read: Survey) -> str:
    held = signing.dumps(msgspec.to_builtins(read), salt=_SALT, compress=True)
    if len(held) > MAX_HELD_BYTES:
        message = (
            f"What was read from it is more than the {megabytes(MAX_HELD_BYTES)} that a preview "
            "holds. Import it with the command warroom import_map."
        )
        raise Refusal("file_too_large", message)
    return held


def _opened(held: str) -> Survey:
    try:
        return msgspec.convert(signing.loads(held, salt=_SALT), Survey, str_keys=True)
    except (signing.BadSignature, msgspec.ValidationError):
        raise Refusal.stale("That preview can no longer be used. Give the file again.") from None


@giving_way()
def _review(request: HttpRequest, read: Survey, held: str, sent: Any) -> HttpResponse:
    form = ChoicesForm(read, sent)
    context = {"survey": read, "held": held, "form": form, "most": MOST_SHOWN}
    if not form.is_valid():
        form.fields["replace"].widget.is_empty = "replace" not in sent
        return render(request, "map_import/preview.html", context, status=400)
    (chart, choices), saves = form.chosen(), "save" in sent
    with shown_to(actor := signed_in(request)) as track:
        outcome = import_map(
            actor=actor,
            chart=chart,
            choices=choices,
            dry_run=not saves,
            seen=sent.get("seen", ""),
            track=track,
        )
    if outcome.is_saved:
        messages.success(request, f"Imported the map of {read.name}: {outcome.summary}.")
        return redirect("realm")
    form.fields["replace"].widget.is_empty = not outcome.clash
    if saves and outcome.clash and not choices.replaces:
        form.add_error("replace", "Tick this to import it all the same.")
    context |= {
        "outcome": outcome,
        "added": [(f"New {what}s", number) for what, number in outcome.added.items() if number],
        "sketch": sketch(chart),
        "has_moved": saves and outcome.changes and not form.errors,
    }
    return render(request, "map_import/preview.html", context, status=400 if form.errors else 200)
