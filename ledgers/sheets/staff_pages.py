"""Staff's lists of batches and own columns, and the upload of a batch's sheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from ledgers.models.bookkeeping import HouseBatch, OwnColumn
from ledgers.sheets.changes import keep_upload
from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES
from warroom.web.guards import staff_only
from warroom.web.paging import numbered_page


@staff_only
def batches(request: HttpRequest) -> HttpResponse:
    page = numbered_page(HouseBatch.objects.select_related("posting__undone_by"), request, 50)
    return render(request, "bookkeeping/batches.html", {"page": page})


@staff_only
@require_POST
def upload_batch(request: HttpRequest) -> HttpResponse:
    """Puts the file's cells in the form, where they can be checked and mended."""
    form_url = reverse("change-houses-by-sheet")
    try:
        if (file := request.FILES.get("file")) is None:
            raise Refusal("no_file", "Choose a file first.")
        notes = keep_upload(signed_in(request), file.read(MAX_FILE_BYTES + 1))
    except Refusal as refusal:
        messages.error(request, f"The file was not read. {refusal.message}")
        return redirect(form_url)
    messages.success(request, " ".join(["The file's cells are below.", *notes])[:1_000])
    return redirect(f"{form_url}?uploaded=1")


@staff_only
def own_columns(request: HttpRequest) -> HttpResponse:
    columns = list(OwnColumn.objects.all())
    kinds = [(of, [it for it in columns if it.of == of]) for of in OwnColumn.Of.values]
    return render(request, "bookkeeping/columns.html", {"kinds": kinds})
