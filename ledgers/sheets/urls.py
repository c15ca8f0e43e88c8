from django.urls import path

from ledgers.sheets import downloads, uploads

pages = [
    path("sheets/", downloads.sheets, name="sheets"),
    path("sheets/import/", uploads.import_page, name="import-sheet"),
    path("sheets/journal.<slug:suffix>", downloads.journal, name="journal-sheet"),
    path("sheets/<slug:kind>.<slug:suffix>", downloads.ledgers, name="ledger-sheet"),
]
