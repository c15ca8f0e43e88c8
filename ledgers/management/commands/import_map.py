from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from ledgers.cartography.azgaar.export import MAX_EXPORT_BYTES
from ledgers.cartography.azgaar.survey import survey
from ledgers.map_import.choices import ChoicesForm, usual_choices
from ledgers.map_import.importing import MapOutcome, import_map
from ledgers.sheets.planning import command_line, run_what_is_due
from warroom.core.errors import Refusal
from warroom.core.files import read_bytes
from warroom.core.progress import with_progress
from warroom.core.words import counted


class Command(BaseCommand):
    help = "Reads a Full or Minimal JSON export of Azgaar's Fantasy Map Generator into the realm."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--dry-run", action="store_true", help="show the changes, save nothing")
        add("--smallest", metavar="PEOPLE", help="leave out smaller towns, but never a capital")
        add("--houses", action="store_true", help="make a House of each state")
        add("--march-days", metavar="DAYS", help="from the west edge to the east, by land")
        add("--sail-days", metavar="DAYS", help="the same by sea")
        add(
            "--no-made-roads",
            dest="make_roads",
            action="store_false",
            help="do not join neighbouring towns, if the export has no routes",
        )
        add("--replace", action="store_true", help="lay it over another map that the realm has")
        add("--demo", action="store_true", help="use the demo and its data folder")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            outcome = self._import(options)
        except Refusal as refusal:
            message = f"Nothing was imported from {options['file']}. {refusal.message}"
            raise CommandError(message) from None
        ending = "saved" if outcome.is_saved else "found, and nothing saved"
        lines = [*outcome.changes, f"{counted(len(outcome.changes), 'change')} {ending}."]
        self.stdout.write(
            "\n".join(lines + [f"New: {outcome.additions}."] * bool(outcome.additions))
        )

    def _import(self, options: dict[str, Any]) -> MapOutcome:
        read = survey(read_bytes(options["file"], MAX_EXPORT_BYTES))
        call_command("migrate", verbosity=0, interactive=False)
        given = {name: it for name, it in options.items() if it is not None}
        form = ChoicesForm(read, usual_choices() | given)
        for name, errors in form.errors.items():
            raise Refusal("invalid", f"--{name.replace('_', '-')}: {errors[0]}")
        chart, choices = form.chosen()
        if not options["dry_run"]:
            run_what_is_due()
        outcome = import_map(
            actor=command_line(),
            chart=chart,
            choices=choices,
            dry_run=options["dry_run"],
            track=with_progress,
        )
        offers = [
            f"  --smallest {size}: {counted(count, 'town')}" for size, count in form.sizes.items()
        ]
        for line in [*outcome.notes, *(offers if options["dry_run"] else ())]:
            self.stderr.write(line, style_func=str)
        if outcome.clash and not choices.replaces:
            advice = form.fields["replace"].help_text
            warning = f"{outcome.clash} Give --replace to import this one. {advice}"
            if not options["dry_run"]:
                raise Refusal("has_map", warning)
            self.stderr.write(warning, style_func=str)
        return outcome
