from typing import Any

from django.core.management.base import BaseCommand, CommandError

from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.discord.setting_up import install_commands


class Command(BaseCommand):
    help = "Installs the slash commands in Discord, in place of any that the application has."
    requires_system_checks = []

    def handle(self, *args: str, **options: Any) -> None:
        try:
            self.stdout.write(f"Installed {listed(install_commands())}.")
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
