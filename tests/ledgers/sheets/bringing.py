from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet


def bring(cast, sheet, **kept):
    """`kept` says how to keep each unknown heading."""
    content = sheet.encode() if isinstance(sheet, str) else sheet
    mapping = {heading: f"keep:{way}" for heading, way in kept.items()}
    return import_sheet(sheet=read_sheet(content, mapping=mapping), **cast.by_staff)


def faults(outcome):
    return [(it.row, it.column) for it in outcome.faults]
