"""The first release kept a hurried march's due time with its topic, and timed a pause otherwise."""

from pathlib import Path

import pytest

from tests.commands import succeed
from tests.releases.test_promises import tables_in
from warroom.ops.backups import archive

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parent / "0.1.0" / "demo.backup"


def at(day):
    return f"2030-05-{day:02}T00:00:00+00:00"


def with_changes(changes):
    """The backup's records. `changes` has new values, by table and id."""
    for record in archive.records(BACKUP):
        if isinstance(record, dict):
            table, columns = record.get("table"), record.get("columns")
            yield record
        else:
            row = dict(zip(columns, record, strict=True))
            yield list((row | changes.get((table, row.get("id")), {})).values())


def test_marches_keep_the_time_that_they_had_to_go(tmp_path):
    marches = tables_in(BACKUP)["ledgers.movement"]
    hurried = next(it["id"] for it in marches if it["state"] == "arrived")
    in_the_pause = next(it["id"] for it in marches if it["state"] == "accepted")
    changes = {
        ("world.world", 1): {"paused_at": at(10)},
        ("battles.participant", 1): {"hurried_id": hurried, "was_due_at": at(19)},
        ("ledgers.movement", in_the_pause): {"set_out_at": at(14), "arrives_at": at(17)},
    }
    old, new = tmp_path / "old.backup", tmp_path / "new.backup"
    archive.write(old, archive.checked_header(BACKUP), with_changes(changes))
    succeed("restore", old, folder=tmp_path)
    succeed("backup", new, folder=tmp_path)
    now = {it["id"]: it for it in tables_in(new)["ledgers.movement"]}
    assert now[hurried]["was_due_at"] == at(19)
    assert (now[in_the_pause]["set_out_at"], now[in_the_pause]["arrives_at"]) == (at(10), at(13))
