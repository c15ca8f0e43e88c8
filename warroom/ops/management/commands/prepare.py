from typing import Any

from django.conf import settings

from warroom.ops.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Migrates, and prints the link that makes the first staff account if there is none."

    def run(self, **options: Any) -> None:
        self.stdout.write("The database is up to date.")
        self.offer_first_staff(settings.SITE_URL or "http://127.0.0.1:8000")
