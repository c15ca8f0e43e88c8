from django.urls import path

from ledgers.sheets import downloads, invitation_pages, progress, staff_pages, uploads

pages = [
    path("sheets/", downloads.sheets, name="sheets"),
    path("sheets/import/", uploads.import_page, name="import-sheet"),
    path("sheets/import/progress/", progress.import_progress, name="import-progress"),
    path("sheets/journal.<slug:suffix>", downloads.journal, name="journal-sheet"),
    path("sheets/<slug:kind>.<slug:suffix>", downloads.ledgers, name="ledger-sheet"),
    path("batches/", staff_pages.batches, name="batches"),
    path("batches/upload/", staff_pages.upload_batch, name="upload-batch"),
    path("columns/", staff_pages.own_columns, name="own-columns"),
    path("invitations/", invitation_pages.invitations, name="invitations"),
    path("join/", invitation_pages.join, name="join"),
]
