import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from ledgers.sheets.columns import ALL_KINDS
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.keeping import KEEP, WAYS
from ledgers.sheets.kinds import ROW_IS
from ledgers.sheets.planning import Outcome, command_line, run_what_is_due
from ledgers.sheets.positions import SCALE_HELP
from ledgers.sheets.reading import Fault, read_sheet
from warroom.core.errors import Refusal
from warroom.core.files import read_bytes
from warroom.core.progress import with_progress
from warroom.core.words import counted, listed


class Command(BaseCommand):
    help = "Reads a sheet of Houses, armies, castles, characters, places or roads into the realm."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV or XLSX")
        parser.add_argument("--dry-run", action="store_true", help="show the changes, save nothing")
        parser.add_argument("--json", action="store_true", help="print the rows and errors as JSON")
        parser.add_argument("--kind", choices=ALL_KINDS, help="by default, told from the headings")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            metavar="HEADING=COLUMN",
            help="what a heading means; with no COLUMN it is left out",
        )
        parser.add_argument(
            "--keep",
            action="append",
            default=[],
            metavar="HEADING=HOW",
            help="keep an unknown column: HOW is public, private or good",
        )
        parser.add_argument("--skip", default="", metavar="ROWS", help="leave out rows, like 3,7-9")
        parser.add_argument("--scale", default="", help=SCALE_HELP)
        parser.add_argument("--reason", default="Imported from a sheet", help="for the journal")
        parser.add_argument("--demo", action="store_true", help="use the demo and its data folder")

    def handle(self, *args: str, **options: Any) -> None:
        if any("=" not in it for it in options["map"]) or not options["reason"].strip():
            raise CommandError("Give --map as HEADING=COLUMN, and --reason some words.")
        kept = [it.rpartition("=") for it in options["keep"]]
        if not all(heading and way in WAYS for heading, _, way in kept):
            raise CommandError("Give --keep as HEADING=public, HEADING=private or HEADING=good.")
        call_command("migrate", verbosity=0, interactive=False)
        mapping, rows = dict(it.rsplit("=", 1) for it in options["map"]), []
        mapping |= {heading: KEEP + way for heading, _, way in kept}
        try:
            content = read_bytes(options["file"])
            kind = options["kind"] or ""
            sheet = read_sheet(content, kind, mapping, options["skip"], track=with_progress)
            if not options["kind"]:
                guess = f"Taken for a sheet of {sheet.kind}: each row is {ROW_IS[sheet.kind]}."
                self.stderr.write(f"{guess} If that is wrong, give --kind.", style_func=str)
            if unknown := [it.text for it in sheet.headings if it.ways and not it.column]:
                advice = f"To keep {listed(unknown)}, give --keep HEADING=public, private or good."
                self.stderr.write(advice, style_func=str)
            rows = [row.values | ({"adds": row.adds} if row.adds else {}) for row in sheet.rows]
            if not options["dry_run"]:
                run_what_is_due()
            outcome = import_sheet(
                actor=command_line(),
                sheet=sheet,
                reason=options["reason"],
                dry_run=options["dry_run"],
                scale=options["scale"],
                track=with_progress,
            )
        except Refusal as refusal:
            outcome = Outcome([], [], [Fault(None, None, refusal.message)])
        for note in outcome.notes:
            self.stderr.write(note, style_func=str)
        if options["json"]:
            errors = [asdict(fault) for fault in outcome.faults]
            self.stdout.write(json.dumps({"rows": rows, "errors": errors}))
        elif not outcome.faults:
            ending = "saved" if outcome.is_saved else "found, and nothing saved"
            summary = f"{counted(len(outcome.changes), 'change')} {ending}."
            self.stdout.write("\n".join([*outcome.changes, summary]))
        if outcome.faults:
            lines = [f"Nothing was imported from {options['file']}.", *map(str, outcome.faults)]
            raise CommandError("\n".join(lines))
