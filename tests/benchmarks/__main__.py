"""`make bench`: every benchmark in turn, and then all that missed. Arguments go to the site's."""

import subprocess
import sys
from time import monotonic

from tests.benchmarks.report import MISS, took

MODULES = ("odds", "beer_cart", "tourneys", "upkeep", "map_picture", "the_map", "cards", "the_site")


def misses_of(module, *args):
    """Passes on all that it prints. A line that is not indented is a heading."""
    command, heading, misses = [sys.executable, "-u", "-m", module, *args], module, []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            if line.startswith(f"  {MISS} "):
                misses.append(f"{heading}: {line.strip().removeprefix(MISS).lstrip()}")
            elif line[0].strip():
                heading = line.strip()
    if process.returncode and not misses:
        return [f"{module} stopped with status {process.returncode}"]
    return misses


def main():
    began, misses = monotonic(), []
    for name in MODULES:
        with took(name):
            misses += misses_of(f"tests.benchmarks.{name}", *sys.argv[1:] * (name == "the_site"))
    print(f"\nMisses: {len(misses)}, in {(monotonic() - began) / 60:.1f} minutes")
    for it in misses:
        print(f"  {it}")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
