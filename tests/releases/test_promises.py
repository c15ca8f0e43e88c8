"""What each release stored still opens whole, and what it offered is still offered.

A release's folder is written once, by `python -m tests.releases`, and never changed.
"""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from battles.proofs.verifier import verify
from tests.cast import Api
from tests.commands import succeed
from tests.releases import dumps
from tests.warroom.test_schema_from_models import MADE_UP_NAME, UNUSED, parts_of
from warroom.ops.backups import archive

RELEASES = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda it: it.name
)


def tables_in(backup):
    tables = {}
    for record in archive.records(backup):
        if isinstance(record, dict):
            columns, rows = record.get("columns"), tables.setdefault(record.get("table"), [])
        else:
            rows.append(dict(zip(columns, record, strict=True)))
    return tables


@RELEASES
@pytest.mark.slow
def test_its_backup_restores_whole(release, restored):
    """A migration that renames or reshapes a column must say here where its values went."""
    then, now = tables_in(release / "demo.backup"), restored(release / "demo.backup")
    assert len(then["ledgers.entry"]) > 100
    for row in then["battles.participant"]:
        del row["was_due_at"]  # to its movement: see test_marches.py
    then["battles.remark"] = then.pop("battles.post")
    for table in ("battles.turn", "battles.confirmation", "battles.dispute"):
        for row in then[table]:
            row["tally_version_id"] = row.pop("sheet_id")
    for table, rows in then.items():
        kept = [{key: new[key] for key in old} for old, new in zip(rows, now[table], strict=False)]
        assert kept == rows, table


@RELEASES
@pytest.mark.slow
def test_its_backup_ends_with_the_tables_of_a_new_site(release, restored_folder, migrated_folder):
    def definitions(folder):
        with closing(sqlite3.connect(folder / "warroom.sqlite3")) as database:
            found = database.execute("SELECT tbl_name, sql FROM sqlite_master WHERE sql NOT NULL")
            return Counter(
                (table, MADE_UP_NAME.sub("_", part))
                for table, sql in found
                for part in parts_of(sql)
                if table not in UNUSED
            )

    new = definitions(migrated_folder)
    assert len(new) > 1_000
    assert definitions(restored_folder(release / "demo.backup")) == new


PLAY_ON = """
from battles.services.turns import play_turns
staff = Member.objects.filter(is_staff=True).first()
battle = Engagement.objects.filter(stage="fighting", turns__isnull=False).first()
play_turns(actor=staff, battle=battle, turn=battle.next_turn, to_the_end=True)
print("It is", battle.stage)
"""


@RELEASES
@pytest.mark.slow
def test_its_database_opens_and_its_battle_is_played_to_the_end(release, tmp_path):
    dumps.load(release / "demo.sql.xz", tmp_path)
    succeed("migrate", folder=tmp_path)
    assert dumps.proofs_in(tmp_path) == dumps.kept_proofs(release / "demo.proofs.json.xz")
    assert "It is settled" in succeed("shell", "--command", PLAY_ON, folder=tmp_path)
    assert "found no fault" in succeed("audit", folder=tmp_path)


@RELEASES
def test_its_proofs_verify(release):
    kept = [dumps.kept_proofs(it) for it in release.glob("*.proofs.json.xz")]
    proofs = [proof for it in kept for proof in it.values()]
    assert all(verify(it).lines for it in proofs)
    assert len({it["format"] for it in proofs}) >= 2


def offered_by(schema):
    """Each route, operation id, parameter, field and choice, as text; and each that is demanded."""
    offered, demanded = set(), set()

    def walk(part, where, is_sent):
        if "$ref" in part:
            part = schema["components"]["schemas"][part["$ref"].rpartition("/")[2]]
        offered.add(f"{where}: {part['type']}" if "type" in part else where)
        offered.update(f"{where} = {it}" for it in part.get("enum", ()))
        demanded.update(f"{where}.{it}" for it in part.get("required", ()) if is_sent)
        for name, field in part.get("properties", {}).items():
            walk(field, f"{where}.{name}", is_sent)
        inner = [part.get("items"), part.get("additionalProperties"), *part.get("allOf", ())]
        for it in (*inner, *part.get("oneOf", ())):
            if isinstance(it, dict):
                walk(it, f"{where}[]", is_sent)

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            route = f"{method} {path}"
            offered.add(f"{route} is called {operation['operationId']}")
            for it in operation.get("parameters", ()):
                walk(it["schema"], f"{route} ?{it['name']}", True)
                demanded.update([f"{route} ?{it['name']}"] * it.get("required", False))
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for name, body in bodies.items():
                for content in body.get("content", {}).values():
                    walk(content["schema"], f"{route} {name}", name == "body")
    return offered, demanded


def breaks(then, now):
    (was_offered, was_demanded), (is_offered, is_demanded) = offered_by(then), offered_by(now)
    routes = tuple(f"{method} {path} " for path, it in then["paths"].items() for method in it)
    newly_demanded = {it for it in is_demanded - was_demanded if it.startswith(routes)}
    return sorted((was_offered - is_offered) | newly_demanded)


@RELEASES
def test_no_route_or_field_of_its_schema_has_gone(release, db):
    then, now = json.loads((release / "schema.json").read_text()), Api().read("schema/")
    assert breaks(then, now) == []

    smaller = deepcopy(now)
    del (
        smaller["paths"]["/api/v1/roads/"],
        smaller["components"]["schemas"]["Ledger"]["properties"]["men"],
    )
    assert {"get /api/v1/roads/ 200: object", "get /api/v1/ledgers/{slug}/ 200.men: integer"} < set(
        breaks(then, smaller)
    )

    renamed = deepcopy(now)
    renamed["paths"]["/api/v1/roads/"]["get"]["operationId"] = "ways_list"
    assert breaks(then, renamed) == ["get /api/v1/roads/ is called roads_list"]
