"""Real files, for tests that stretch or damage them."""

import io
import json
import zipfile

from openpyxl import Workbook

from battles.proofs.verifier import verify
from battles.scenarios.files import parse_scenario
from tests.commands import ROOT
from warroom.core.files import decode, parse_json

SHEET = "xl/worksheets/sheet1.xml"
SCENARIOS = {
    it.stem: json.loads(it.read_text()) for it in sorted(ROOT.glob("docs/examples/*.json"))
}
BEER_CART_PROOF = json.loads((ROOT / "tests/battles/games/beer_cart/proof-1.json").read_text())


def resolve(content):
    return parse_scenario(parse_json(decode(content))).play("seed").summary["kind"]


def check(content):
    return verify(parse_json(decode(content))).lines[0]


def as_file(data):
    return json.dumps(data, separators=(",", ":")).encode()


def workbook_parts(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        names = [it for it in archive.namelist() if it != "docProps/core.xml"]  # it has the time
        return {name: archive.read(name) for name in names}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 1)
    return file.getvalue()
