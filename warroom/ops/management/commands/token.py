from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from warroom.accounts.models import Member
from warroom.accounts.services import make_token
from warroom.core.errors import Refusal
from warroom.ops.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a new API token for a member."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")
        parser.add_argument("--read-only", action="store_true", help="refuse writes made with it")

    def run(self, **options: Any) -> None:
        member = Member.objects.filter(username__iexact=options["username"], is_active=True).first()
        if member is None:
            hint = "" if settings.DEMO else " For the demo's members, add --demo."
            raise Refusal("no_such_member", f"There is no member {options['username']!r}.{hint}")
        name = "Made on the command line"
        self.stdout.write(make_token(member=member, name=name, is_read_only=options["read_only"]))
