from typing import Any

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from warroom.core.words import counted
from warroom.ops.audit import Audit
from warroom.ops.commands import DatabaseCommand
from warroom.world.snapshot import snapshot

_CHECKED = (
    *("entries", "balances", "corrections", "engagements", "purses", "bets", "games"),
    *("rolls", "plots", "duels", "tourneys"),
)


class Command(DatabaseCommand):
    help = "Checks every balance against its journal, and every result against its proof."

    def migrate(self) -> None:
        # An audit changes nothing, and must not pass a mistyped, empty database.
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("This database is empty or out of date. Run `warroom prepare`.")

    def run(self, **options: Any) -> None:
        audit = Audit()
        with snapshot():
            faults = list(audit.faults())  # first, as a line would be written across the bar
        for fault in faults:
            self.stdout.write(fault)
        checked = ", ".join(f"{what} {audit.checked[what]:,}" for what in _CHECKED)
        self.stdout.write(f"Checked: {checked}.")
        if faults:
            raise CommandError(f"The audit found {counted(len(faults), 'fault')}.")
        self.stdout.write("The audit found no fault.")
