from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from battles.proofs.verifier import verify
from warroom.core.errors import Refusal
from warroom.core.files import read_json


class Command(BaseCommand):
    help = "Checks a proof, and prints its digest. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--expect", metavar="DIGEST", help="the digest that the result shows")

    def handle(self, *args: str, **options: Any) -> None:
        path, expected = options["file"], options["expect"]
        try:
            if expected is not None and not expected.strip():
                raise Refusal("no_digest", "--expect is empty, so it would check nothing.")
            verdict = verify(read_json(path), expected or "")
        except Refusal as refusal:
            self.stderr.write(f"{path}: {refusal.message}")
            raise SystemExit(1) from None
        self.stdout.write("\n".join([*verdict.lines, verdict.digest]))
