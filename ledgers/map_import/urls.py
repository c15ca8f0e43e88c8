from django.urls import path

from ledgers.cartography.azgaar.export import MAX_EXPORT_BYTES
from ledgers.map_import.page import import_page
from warroom.web.bodies import taking_files_of

pages = [path("realm/import/", taking_files_of(MAX_EXPORT_BYTES, import_page), name="import-map")]
