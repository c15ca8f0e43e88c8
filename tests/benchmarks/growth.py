"""What ten times the data costs: in pages, in turns and in memory."""

import json
import re
from itertools import count

from tests.benchmarks.realms import in_ms, medians

MOST = 1.5
_CHOICE = re.compile(rb'<option|type="checkbox"')
_fresh = count()


def uncached(path):
    return f"{path}{'&' if '?' in path else '?'}fresh={next(_fresh)}"


class Reading:
    """Each call reads it anew, and returns its seconds."""

    def __init__(self, realm, who, path, after_a_write=False):
        self._reader, self._path = realm.reader(who), path
        self._staff = realm.reader("staff") if after_a_write else None

    def __call__(self):
        if self._staff:  # for what is kept under something other than its address
            gift = {"resource": "gold", "change": 1, "reason": "A benchmark"}
            self._staff.post("/api/v1/forces/1/adjust/", **gift)
        answer = self._reader.get(uncached(self._path))
        self.choices = len(_CHOICE.findall(answer.body))
        return answer.seconds


def pages(report, usual, large):
    for name, (_, path) in usual.facts["readings"].items():
        with report.part(name):
            is_kept = "/chronicle/" in path
            pair = [Reading(it, *it.facts["readings"][name], is_kept) for it in (usual, large)]
            _page(report, name, *pair)


def _page(report, name, usual, large):
    small, big = usual(), large()
    if large.choices > usual.choices + 100:
        note = f"{in_ms(small, big)} for {usual.choices:,} and {large.choices:,} choices"
        ratio = big / small * usual.choices / large.choices
        report.add(f"Large over usual, for each choice: {name}", ratio, most=MOST, note=note)
        return
    small, big = medians(usual, large, times=3, warm=False)
    if big / small > 1.25:  # too near the target for so few readings
        small, big = medians(usual, large, warm=False)
    report.add(f"Large over usual: {name}", big / small, most=MOST, note=in_ms(small, big))


def whole_documents(report, usual, large):
    for name in usual.facts["whole"]:
        with report.part(name):
            pair = [Reading(it, *it.facts["whole"][name], True) for it in (usual, large)]
            small, big = medians(*pair, times=1)
            note = in_ms(small, big)
            report.add(f"Large over usual: {name}", big / small / 10, most=MOST, note=note)


def map_polls(report, usual, large):
    def poll(realm, path):
        reader, packed = realm.reader("reader"), {"Accept-Encoding": "gzip"}
        seen = {"If-None-Match": reader.get(path, **packed).etag}
        return lambda: reader.get(path, **packed, **seen).seconds

    for it in ("geography", "situation"):
        small, big = medians(*(poll(realm, f"/realm/{it}.json") for realm in (usual, large)))
        what = f"Large over usual: an unchanged poll of the map's {it}"
        report.add(what, big / small, most=MOST, note=in_ms(small, big))


def a_year_on(report, usual, aged):
    for name in ("journal", "a ledger", "a castle", "home"):
        young, old = medians(*(Reading(it, *it.facts["readings"][name]) for it in (usual, aged)))
        what = f"After a year of days, over before it: {name}"
        report.add(what, old / young, most=MOST, note=in_ms(young, old))


def turns(report, usual, large):
    small, big = medians(*(player_of(it, it.facts["battles"][0]) for it in (usual, large)))
    report.add("Large over usual: a turn", big / small, most=MOST, note=in_ms(small, big))


def player_of(realm, topic):
    """Each call plays a turn as staff, and returns its seconds."""
    staff, path = realm.reader("staff"), f"/api/v1/topics/{topic}/"
    turn = count(json.loads(staff.get(path).body)["engagements"][0]["next_turn"])
    return lambda: staff.post(f"{path}engagements/1/play/", turn=next(turn)).seconds


def peaks_of_memory(realm):
    """In MB, and straight after the realm's restore."""
    peaks, children = {"a restore": realm.peak_memory}, 0
    realm.run("backup", realm.folder / "again")
    peaks["a backup"] = realm.peak_memory
    with realm.served():
        for path in ("journal.csv?daily=1", "journal.xlsx", "houses.csv", "armies.xlsx"):
            realm.reader("staff").get(f"/sheets/{path}")
            children = max(children, realm.peak_memory_of_children)
    return peaks | {"the worst of four exports": realm.peak_memory + children}


def memory(report, usual, large):
    """Takes each realm's `peaks_of_memory`."""
    for what, small in usual.items():
        note = f"[{small:.0f} MB and {large[what]:.0f} MB]"
        report.add(f"Memory for {what}", large[what] / small, most=2, note=note)
