"""`python -m tests.record_demo` plays the demo's story, and writes its recording anew."""

import hashlib
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.commands import ROOT, environment

_NO_PART_OF_THE_STORY = ("__init__", "calendar", "recording")


def story_digest():
    files = sorted(Path(ROOT, "warroom/ops/demo").glob("*.py"))
    code = (it.read_text("utf-8") for it in files if it.stem not in _NO_PART_OF_THE_STORY)
    return hashlib.sha256("".join(code).encode()).hexdigest()


def a_row_a_line(recording):
    def plain(value):
        return json.dumps(value, separators=(",", ":"))

    about = recording.model_dump(mode="json")
    tables = ",\n".join(
        f'"{label}":[\n' + ",\n".join(map(plain, rows)) + "\n]"
        for label, rows in sorted(about.pop("tables").items())
    )
    return plain(about).removesuffix("}") + ',"tables":{\n' + tables + "\n}}\n"


def record():
    from django.db import connection

    from warroom.ops.commands import migrate_if_behind
    from warroom.ops.demo import story
    from warroom.ops.demo.recording import FILE, Recording
    from warroom.world.lock import write_lock

    migrate_if_behind()
    with write_lock():
        story.play()
        FILE.write_bytes(a_row_a_line(Recording.of_the_site(story_digest())).encode())
    connection.close()
    print(f"Wrote {FILE}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        clean = environment(folder, DJANGO_SETTINGS_MODULE="warroom.settings", WARROOM_DEMO="1")
        os.environ.clear()  # or DATABASE_URL would send the story to a real site
        os.environ.update(clean)
        django.setup()
        record()
