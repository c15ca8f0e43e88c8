"""The time and memory that the largest map picture takes to upload, back up and restore."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from tests.commands import WARROOM, environment, succeed
from warroom.pictures.decoding import MAP_LIMITS

_UPLOAD = """
from django.test import Client
from warroom.accounts.models import Member
from warroom.pictures.models import Part
staff = Client(SERVER_NAME="localhost")
staff.force_login(Member.objects.get_or_create(username="staff", is_staff=True)[0])
assert staff.post("/realm/picture/", {{"picture": open({file!r}, "rb")}}).status_code == 302
sizes = {{it.name: len(it.content) // 1024 for it in Part.objects.iterator()}}
print(f"{{len(sizes)}} files of {{sum(sizes.values()):,}} kB; the first tile {{sizes['0-0-0']}} kB")
"""


def paint(folder):
    """Hills and seas, with detail down to the pixel, as a painted map has."""
    size = (MAP_LIMITS.side,) * 2
    heights = Image.new("L", size, 128)
    for cells, depth in ((8, 60), (30, 30), (120, 15), (600, 8), (4_000, 3)):
        layer = Image.effect_noise((cells, cells), depth).resize(size, Image.Resampling.BICUBIC)
        heights = ImageChops.add(heights, layer, offset=-128)
    picture = ImageOps.colorize(heights, "navy", "khaki", "seagreen")
    picture.save(f"{folder}/map.jpg", quality=95, subsampling=0)
    picture.save(f"{folder}/map.webp", method=0)
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(f"{folder}/map.png", compress_level=3)


def measure(what, *args, folder):
    began = time.perf_counter()
    command = [*WARROOM, *map(str, args)]
    process = subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE, text=True)
    said = process.stdout.read().strip() if args[0] == "shell" else ""
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    seconds = f"{time.perf_counter() - began:.1f} s, {used.ru_utime + used.ru_stime:.1f} of CPU"
    print(f"{what}: {seconds}, {used.ru_maxrss // 1024} MB at most. {said}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        site, backup = Path(name, "site"), Path(name, "backup")
        # In a process of its own, as a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", __spec__.name, name], check=True)
        succeed("migrate", folder=site)
        measure("Starting alone", "shell", "-v0", "-c", "import warroom.urls", folder=site)
        for file in sorted(Path(name).glob("map.*"), reverse=True):
            what = f"{file.name}, {file.stat().st_size / 2**20:.0f} MB"
            measure(what, "shell", "-v0", "-c", _UPLOAD.format(file=str(file)), folder=site)
        measure("A backup", "backup", backup, folder=site)
        measure(
            f"Restoring its {backup.stat().st_size / 2**20:.0f} MB",
            "restore",
            backup,
            folder=Path(name, "new"),
        )


if __name__ == "__main__":
    paint(sys.argv[1]) if sys.argv[1:] else main()
