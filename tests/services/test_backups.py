"""A forum moves from SQLite to PostgreSQL, and back."""

import json

import pytest
import requests

from tests.commands import ROOT, serving, succeed, warroom

pytestmark = pytest.mark.services

LISTS = "ledgers journal movements topics wars roads deals petitions goods places characters"


def client(server, token):
    def call(path, **body):
        response = requests.request(
            "POST" if body else "GET",
            f"{server.url}/api/v1/{path}",
            json=body or None,
            headers={"Authorization": f"Bearer {token}"},
            timeout=30,
        )
        return json.loads(response.text.replace(server.url, ""))

    return call


def answers(call):
    found = {}
    for name in LISTS.split():
        found[name], following = [], f"{name}/"
        while following:
            page = call(following.removeprefix("/api/v1/"))
            found[name] += page["results"]
            following = page["next"]
    for topic in found["topics"]:
        for part in ("", "turns/", "proof/"):
            found[topic["id"], part] = call(f"topics/{topic['id']}/{part}")
    return found


def test_the_demo_moves_to_postgresql_and_goes_on(empty_database_url, tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "backup"
    postgres = {"folder": new, "DATABASE_URL": empty_database_url}
    with serving("--demo", folder=old) as server:
        token = succeed("token", "staff", folder=old).split()[-1]
        before = answers(client(server, token))
        succeed("backup", backup, folder=old)

    succeed("prepare", **postgres)
    succeed("restore", backup, **postgres)
    assert "already has data" in warroom("restore", backup, **postgres).stderr
    with serving(**postgres) as server:
        call = client(server, token)
        assert answers(call) == before

        running = next(it["id"] for it in before["topics"] if "Green Fork" in it["title"])
        turn = call(f"topics/{running}/")["engagements"][0]["next_turn"]
        call(f"topics/{running}/engagements/1/play/", turn=turn, to_the_end=True)
        after = answers(call)
        assert after[running, ""]["state"] == "finished"
        assert after["journal"][-1]["seq"] > before["journal"][-1]["seq"]
        succeed("backup", backup, **postgres)

    finished = [it["id"] for it in after["topics"] if it["state"] == "finished"]
    assert len(finished) > 1
    for topic in finished:
        (tmp_path / "proof.json").write_text(json.dumps(after[topic, "proof/"]))
        succeed("verify", tmp_path / "proof.json", folder=new)

    succeed("restore", backup, folder=tmp_path / "back")
    with serving(folder=tmp_path / "back") as server:
        assert answers(client(server, token)) == after


def test_an_older_backup_is_migrated_forward_on_postgresql(empty_database_url, tmp_path):
    with serving("--demo", folder=tmp_path):
        succeed("token", "staff", folder=tmp_path)
    succeed("migrate", "accounts", "0001", folder=tmp_path)
    succeed("backup", tmp_path / "backup", folder=tmp_path)
    postgres = {"folder": tmp_path, "DATABASE_URL": empty_database_url}
    succeed("restore", tmp_path / "backup", **postgres)
    succeed("migrate", "--check", **postgres)
    succeed("token", "staff", "--read-only", **postgres)


def test_the_first_releases_strays_are_mended_on_postgresql(empty_database_url, tmp_path):
    postgres = {"folder": tmp_path, "DATABASE_URL": empty_database_url}
    succeed("restore", ROOT / "tests/releases/0.1.0/crossed.backup", **postgres)
    assert "found no fault" in succeed("audit", **postgres)
