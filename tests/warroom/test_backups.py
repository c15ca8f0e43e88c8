import gzip
import hashlib
import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from tests.cast import refused
from tests.commands import WARROOM, environment, serving, succeed, warroom
from warroom.ops.backups import archive
from warroom.ops.backups.tables import Table
from warroom.ops.backups.taking import back_up
from warroom.world.lock import write_lock
from warroom.world.models import StaffLogEntry

pytestmark = pytest.mark.slow

_UPLOADS = """
from ledgers.services import likenesses, map_picture
from tests.pictures import drawn
from warroom.pictures.encoding import portrait, tiled

staff, character = Member.objects.get(username="staff"), Character.objects.first()
map_picture.set_map_picture(actor=staff, picture=tiled(drawn((600, 600))))
likenesses.set_portrait(actor=staff, character=character, picture=portrait(drawn()))
"""


@pytest.fixture(scope="module")
def demo(built_demo, tmp_path_factory):
    """The demo's folder, with a backup in it."""
    folder = shutil.copytree(built_demo, tmp_path_factory.mktemp("backed-up") / "demo")
    succeed("token", "stark", folder=folder)
    succeed("shell", "-c", _UPLOADS, folder=folder)
    assert "Keep it private" in succeed("backup", folder / "backup", folder=folder)
    return folder


@pytest.fixture(scope="module")
def unused(tmp_path_factory):
    """A site that has been left running for a day, and no more."""
    folder = tmp_path_factory.mktemp("unused")
    succeed("prepare", folder=folder)
    with database(folder) as db:
        db.execute("UPDATE world_world SET next_day_at = datetime('now', '-1 minute')")
    with serving(folder=folder):
        assert contents(folder)["ledgers_day"]
    return folder


def database(folder):
    return closing(sqlite3.connect(folder / "warroom.sqlite3", isolation_level=None))


def contents(folder):
    """Every stored value, read with no help from the code under test."""
    with database(folder) as db:
        names = {
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        }
        names -= {"django_migrations", "sqlite_sequence"}
        db.row_factory = sqlite3.Row  # a new site's columns are not in a migrated one's order
        return {it: [*map(dict, db.execute(f"SELECT * FROM {it} ORDER BY 1"))] for it in names}


def rewritten(backup, to, old, new):
    """Edited, and with a checksum to match."""
    body = b"".join(gzip.decompress(backup.read_bytes()).splitlines(keepends=True)[:-1])
    assert old in body
    body = body.replace(old, new, 1)
    end = b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode()
    to.write_bytes(gzip.compress(body + end))
    return to


def refusal(*args, folder):
    before = contents(folder)
    done = warroom(*args, folder=folder)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert contents(folder) == before
    return done.stderr


def test_a_restored_site_holds_every_value_as_it_was(demo, tmp_path):
    succeed("restore", demo / "backup", folder=tmp_path)
    assert contents(tmp_path) == contents(demo)
    assert len(contents(tmp_path)["ledgers_entry"]) > 100
    assert [row["content"][:4] for row in contents(tmp_path)["pictures_part"]] == [b"RIFF"] * 8
    assert (demo / "backup").stat().st_mode & 0o777 == 0o600


def test_an_older_backup_is_migrated_forward_into_a_started_site(demo, unused, tmp_path):
    old, new = shutil.copytree(demo, tmp_path / "old"), shutil.copytree(unused, tmp_path / "new")
    succeed("migrate", "accounts", "0001", folder=old)
    succeed("backup", old / "backup", folder=old)
    assert b"read_only" not in gzip.decompress((old / "backup").read_bytes())
    succeed("restore", old / "backup", folder=new)
    succeed("migrate", "--check", folder=new)
    succeed("migrate", folder=old)
    assert contents(new) == contents(old)


def test_a_site_with_data_is_refused(demo):
    assert "already has data" in refusal("restore", demo / "backup", folder=demo)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"migrations":[', b'"migrations":[["ledgers","9999_later"],', "newer Warroom"),
        (b'"table":"world.world"', b'"table":"world.moon"', "'world.moon' does not fit"),
        (b'Made on the command line"', b'Made on the command line",0', "accounts.token"),
        (b',2,"Made on the command line"', b',999,"Made on the command line"', "links between"),
    ],
)
def test_a_restore_that_fails_midway_changes_nothing(demo, unused, tmp_path, old, new, words):
    edited = rewritten(demo / "backup", tmp_path / "edited", old, new)
    assert words in refusal("restore", edited, folder=unused)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda it: it[:-1], "damaged_backup"),
        (lambda it: it[: len(it) // 2], "damaged_backup"),
        (lambda it: it[:-500] + bytes([it[-500] ^ 1]) + it[-499:], "damaged_backup"),
        (
            lambda it: gzip.compress(gzip.decompress(it).replace(b"Stark", b"Stork")),
            "damaged_backup",
        ),
        (
            lambda it: gzip.compress(gzip.decompress(it).replace(b'"version":1', b'"version":2')),
            "newer_backup",
        ),
        (lambda it: b"", "not_a_backup"),
        (lambda it: b"House,Men\n", "not_a_backup"),
        (lambda it: gzip.compress(b"[]\n"), "not_a_backup"),
    ],
)
def test_a_spoilt_file_is_refused(demo, tmp_path, spoil, code):
    (tmp_path / "spoilt").write_bytes(spoil((demo / "backup").read_bytes()))
    with refused(code):
        archive.checked_header(tmp_path / "spoilt")


def test_a_bad_path_is_one_line(unused):
    assert "No such file" in refusal("restore", unused / "missing", folder=unused)
    assert "Cannot write" in refusal("backup", unused / "no/such/folder", folder=unused)
    assert "not a backup" in refusal("backup", unused / "warroom.sqlite3", folder=unused)


def test_a_write_during_a_backup_neither_waits_nor_gets_in(transactional_db, tmp_path, monkeypatch):
    def write():
        with closing(connection), write_lock():
            StaffLogEntry.objects.create(summary="Meanwhile")

    def rows(table, rows=Table.rows):
        if table.heading["table"] == "ledgers.entry":
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(write).result()
        return rows(table)

    StaffLogEntry.objects.create(summary="Beforehand")
    monkeypatch.setattr(Table, "rows", rows)
    back_up(tmp_path / "backup")
    saved = json.dumps(list(archive.records(tmp_path / "backup")))
    assert ("Beforehand" in saved, "Meanwhile" in saved) == (True, False)
    assert StaffLogEntry.objects.count() == 2


def peak_megabytes(*args, folder):
    # From a small parent, since a child's peak starts at its parent's size.
    measure = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, *WARROOM, *args]
    peak = int(subprocess.check_output(command, env=environment(folder)).split()[-1])
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def test_memory_does_not_grow_with_the_site(demo, tmp_path):
    peaks = []
    for rows in (2_000, 20_000):  # 6 MB, then 60 MB
        site = shutil.copytree(demo, tmp_path / f"site-{rows}")
        with database(site) as db:
            db.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
                "INSERT INTO world_receipt (member_id, key, request_digest, answer, at) "
                "SELECT 1, i, '', json_quote(hex(zeroblob(1500))), '2026-01-01' FROM n",
                [rows],
            )
        taking = peak_megabytes("backup", site / "backup", folder=site)
        peaks.append((taking, peak_megabytes("restore", site / "backup", folder=site / "new")))
    assert all(large - small < 20 for small, large in zip(*peaks, strict=True)), peaks
