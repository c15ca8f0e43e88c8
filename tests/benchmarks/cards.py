"""A card that is kept against /healthz, over HTTP, and again straight after an unrelated write."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.realms import Realm, in_ms, medians
from tests.benchmarks.report import Report

TIMES, TIMES_WITH_A_WRITE = 300, 40
GENERATE = """
from datetime import timedelta
from django.utils import timezone
from battles.tourneys.guests import Guest
from battles.tourneys.services import entering, hosting, playing
from ledgers.models import Place
from warroom.accounts.models import Member
from warroom.ops.generating import generate

generate({houses}, 3, 2)
actor, week = Member.objects.get(username="staff"), timedelta(days=7)
tourney = hosting.announce(
    actor=actor, name="A tourney", place=Place.objects.first(), host=None, round_every=week,
    closes_at=timezone.now() + week, events=[hosting.Plan("joust", "blunted", 0, 0)],
)
riders = [Guest(f"Rider {{it}}", 0) for it in range(16)]
entering.add_entrants(actor=actor, tourney=tourney, names=riders, events=["joust"])
playing.start(actor=actor, tourney=tourney)
"""


def measure(report, realm):
    reader, staff = realm.reader(), realm.reader("staff")
    pages = {
        "A battle": f"/topics/{realm.facts['battles'][0]}/",
        "A House": realm.facts["readings"]["a ledger"][1],
        "A tourney": "/tourneys/1/",
        "The map": "/realm/",
    }

    def write():
        """Gold for the first House. The card that is measured is the last one's."""
        staff.post("/api/v1/forces/1/adjust/", resource="gold", change=1, reason="A benchmark")

    def timed(path, status, *, before=lambda: None, **headers):
        def once():
            before()
            answer = reader.get(path, **headers)
            assert answer.status == status, (path, answer.status)
            return answer.seconds

        return once

    for name, page in pages.items():
        first = reader.get(card := f"{page}card.png")
        print(f"  {name}: {len(first.body) / 1000:,.0f} kB, first drawn in {in_ms(first.seconds)}")
        for when, before, times in (
            ("", lambda: None, TIMES),
            (", after an unrelated write", write, TIMES_WITH_A_WRITE),
        ):
            health, *kept = medians(
                timed("/healthz", 200, before=before),
                timed(card, 304, before=before, **{"If-None-Match": first.etag}),
                timed(card, 200, before=before),
                times=times,
            )
            for how, it in zip(("304", "from the cache"), kept, strict=True):
                what = f"{name}, {how}{when}, over /healthz"
                report.add(what, it / health, most=3, note=in_ms(health, it))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--houses", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the realms between runs")
    options = parser.parse_args()
    houses = options.houses
    report = Report(f"Live cards, in a realm of {houses:,} Houses")
    with TemporaryDirectory(prefix="warroom-bench-") as scratch:
        folder = (options.keep or Path(scratch)) / f"cards-{houses}"
        is_new, realm = not folder.exists(), Realm(folder)
        realm.run("migrate")
        if is_new:
            realm.run("shell", "-c", GENERATE.format(houses=houses))
        with realm.served():
            measure(report, realm)
    report.finish()


if __name__ == "__main__":
    main()
