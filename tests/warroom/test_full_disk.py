"""A write on a full disk says so, and the site is well again once there is room."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from tests.cast import Api, Cast, fresh
from tests.commands import ROOT, WARROOM, environment
from warroom.world import disk

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _nothing_found_yet(monkeypatch):
    monkeypatch.setattr(disk, "_finding", (False, 0.0))


def health():
    answer = Client().get("/healthz")
    return answer.status_code, answer.text


def let_the_finding_lapse():
    disk._finding = (disk._finding[0], 0.0)


def on_a_full_disk(*args, **options):
    return open("/dev/full", "wb", buffering=0)  # noqa: PTH123


@contextmanager
def staff_log_cannot_grow():
    """The database itself raises the error that it has for a full disk."""
    if connection.vendor == "postgresql":
        fill = """
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON world_stafflogentry EXECUTE FUNCTION no_room()
        """
        steps = [fill], ["DROP FUNCTION no_room CASCADE"]
    else:
        fill = """
            CREATE TEMP TRIGGER no_room BEFORE INSERT ON world_stafflogentry
                BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END
        """
        steps = (
            ["CREATE TEMP TABLE ballast (it)", fill, "PRAGMA temp.max_page_count = 1"],
            ["DROP TRIGGER no_room", "DROP TABLE ballast", "PRAGMA temp.max_page_count = 99999"],
        )
    for sql in steps[0]:
        connection.cursor().execute(sql)
    try:
        yield
    finally:
        for sql in steps[1]:
            connection.cursor().execute(sql)


@pytest.mark.slow
def test_a_form_and_the_api_say_so_and_healthz_fails_until_there_is_room(transactional_db):
    cast, client = Cast(), Client(raise_request_exception=False)
    client.force_login(cast.staff)
    api, path = Api(cast.staff), f"forces/{cast.garrison(cast.stark).pk}/adjust/"
    api.client.raise_request_exception = False
    gift = {"resource": "gold", "change": 1, "reason": "A gift"}
    with staff_log_cannot_grow():
        page, answer = client.post(f"/{path}", gift), api.post(path, gift)
        assert (page.status_code, "<h1>The disk is full</h1>" in page.text) == (507, True)
        assert (answer.status_code, answer.json()["code"]) == (507, "disk_full")
        assert health() == (503, "disk full\n")
        assert client.get("/houses/").status_code == 200
    let_the_finding_lapse()
    assert health() == (200, "ok\n")
    api.do(path, **gift)
    assert fresh(cast.garrison(cast.stark)).amounts["gold"] == 501


@needs_dev_full
def test_healthz_finds_out_with_no_write_and_looks_only_now_and_then(
    db, monkeypatch, django_assert_num_queries
):
    with monkeypatch.context() as patch:
        patch.setattr(disk, "TemporaryFile", on_a_full_disk)
        assert health() == (503, "disk full\n")
    let_the_finding_lapse()
    assert health() == (200, "ok\n")
    monkeypatch.delattr(disk, "TemporaryFile")
    with django_assert_num_queries(1):
        assert health() == (200, "ok\n")


@needs_dev_full
def test_an_upload_that_has_nowhere_to_wait(cast, monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(cast.staff)
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", on_a_full_disk)
    page = client.post("/sheets/import/", {"file": SimpleUploadedFile("a.csv", b"a" * 3_000_000)})
    assert (page.status_code, "<h1>The disk is full</h1>" in page.text) == (507, True)


def test_other_faults_are_not_taken_for_it(db):
    assert not disk.is_from_a_full_disk(OSError(errno.EACCES, "Permission denied"))
    assert disk.is_from_a_full_disk(OSError(errno.EDQUOT, "Disk quota exceeded"))


_ON_A_SMALL_DISK = """
mount -t tmpfs -o size=12m tmpfs "$SMALL" || exit 77
cp "$WARROOM_DATA_DIR"/warroom.sqlite3* "$WARROOM_DATA_DIR"/secret-key "$SMALL"
cat /dev/zero > "$SMALL/filler" 2> /dev/null
"$@" backup "$SMALL/backup"
sheet="$WARROOM_DATA_DIR/sheet.csv" WARROOM_DATA_DIR="$SMALL"
"$@" import_ledger "$sheet" --kind houses
ls -A "$SMALL" | grep backup
rm "$SMALL/filler"
"$@" import_ledger "$sheet" --kind houses 2> /dev/null
"""


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_commands_on_a_disk_that_is_really_full(migrated, tmp_path):
    """Linux lets any user mount a small disk that only one process sees, unless that is off."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs user namespaces")
    (small := tmp_path / "small").mkdir()
    (tmp_path / "sheet.csv").write_text("House\nReed")
    command = [*private, "sh", "-c", _ON_A_SMALL_DISK, "sh", *WARROOM]
    env = environment(tmp_path, SMALL=str(small))
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if done.returncode == 77:
        pytest.skip("cannot mount")
    assert done.stderr.splitlines() == [
        f"CommandError: {small}/backup: Cannot write it: the disk is full.",
        "The disk is full, so this was not saved. Make room, and run the command again.",
    ]
    assert done.stdout == "New House Reed: Strength 1, Sea 1\n1 change saved.\n"


_STUCK_BACKUP = """
import os, sys, time, django
django.setup()
from django.core.management import call_command
from warroom.ops.backups.tables import Table
if sys.argv[2] == "named":
    vars(os).pop("O_TMPFILE", None)
Table.rows = lambda table: (print("writing", flush=True), time.sleep(600))
call_command("backup", sys.argv[1])
"""


@pytest.mark.slow
@pytest.mark.sqlite_only
@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="needs Linux")
@pytest.mark.parametrize(("name", "draft"), [("SIGKILL", "nameless"), ("SIGTERM", "named")])
def test_a_killed_backup_leaves_nothing_behind(migrated, tmp_path, name, draft):
    (kept := tmp_path / "backups").mkdir()
    command = [sys.executable, "-c", _STUCK_BACKUP, kept / "backup", draft]
    env = environment(tmp_path, DJANGO_SETTINGS_MODULE="warroom.settings")
    with subprocess.Popen(command, env=env, cwd=ROOT, stdout=subprocess.PIPE) as backup:
        assert backup.stdout.readline() == b"writing\n"
        backup.send_signal(signal.Signals[name])
    assert list(kept.iterdir()) == []
