"""Figures beside their targets."""

import sys
import traceback
from contextlib import contextmanager
from time import monotonic

MISS = "MISS"


@contextmanager
def took(what):
    began = monotonic()
    yield
    print(f"  [{what} took {monotonic() - began:.0f} s]", flush=True)


class Report:
    def __init__(self, title):
        print(f"\n{title}", flush=True)
        self.misses = 0

    def add(self, what, figure, *, least=None, most=None, note=""):
        is_met = (least is None or figure >= least) and (most is None or figure <= most)
        bounds = [
            f"{word} {it}"
            for word, it in (("at least", least), ("at most", most))
            if it is not None
        ]
        self.misses += not is_met
        verdict = "ok  " if is_met else MISS
        print(
            f"  {verdict} {what}: {figure:,.2f} ({', '.join(bounds)}) {note}".rstrip(), flush=True
        )

    @contextmanager
    def part(self, name):
        """One that breaks is a miss, and the run goes on."""
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self.misses += 1
            print(f"  {MISS} The part “{name}” broke: {error!r:.200}", flush=True)

    def finish(self):
        sys.exit(bool(self.misses))
