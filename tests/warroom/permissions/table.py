"""Reads table.txt, and the tables beside it that each hold one feature's routes."""

import re
from dataclasses import dataclass
from pathlib import Path

ROLES = ("visitor", "member", "owner", "rival", "judge", "staff")
API = "/api/v1"

_PAGE, _GET, _POST, _CALL = ("GET", ""), ("GET", API), ("POST", ""), ("POST", API)
_KINDS = {
    "page": [_PAGE],
    "get": [_GET],
    "read": [_PAGE, _GET],
    "post": [_POST],
    "call": [_CALL],
    "send": [_POST, _CALL],
    "form": [_PAGE, _POST],
    "act": [_PAGE, _POST, _CALL],
}


@dataclass(frozen=True)
class Row:
    method: str
    address: str  # with its {names}
    fields: dict
    allowed: frozenset

    @property
    def is_api(self):
        return self.address.startswith(API)

    @property
    def roles(self):
        return [role for role in ROLES if role != "judge" or "/tavern/" in self.address]

    @property
    def sample(self):
        """An address that finds the same route, with no need of a world."""
        return re.sub(r"\{\w+\}", "1", self.address)


def rows():
    allowed = None
    tables = sorted(Path(__file__).parent.glob("*.txt"))
    for line in (line for it in tables for line in it.read_text().splitlines()):
        if line.startswith("["):
            allowed = frozenset(line.strip("[]").split())
            assert allowed <= set(ROLES), line
        elif line and not line.startswith("#"):
            kind, *words = line.split()
            fields = dict(it.split("=") for it in words if not it.startswith("/"))
            for address in (it for it in words if it.startswith("/")):
                for method, prefix in _KINDS[kind]:
                    yield Row(method, prefix + address, fields, allowed)
