from typing import Any

from django.core.management.commands import migrate

from warroom.ops.schema import make_tables_if_none

_OTHER_WORK = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    """Django's own, but an empty database gets its tables at once."""

    def handle(self, *args: str, **options: Any) -> None:
        if any(options[it] for it in _OTHER_WORK) or not make_tables_if_none():
            super().handle(*args, **options)
        elif options["verbosity"]:
            self.stdout.write("The database was empty, so its tables were made from the models.")
