"""What ten times the data costs: in pages, in turns and in memory."""

import json
from functools import partial
from itertools import count

from tests.benchmarks.realms import in_ms, medians

_fresh = count()


def uncached(path):
    return f"{path}{'&' if '?' in path else '?'}fresh={next(_fresh)}"


def pages(report, usual, large):
    for name in usual.facts["readings"]:
        tasks = []
        for realm in (usual, large):
            who, path = realm.facts["readings"][name]
            tasks.append(
                partial(lambda it, path: it.get(uncached(path)).seconds, realm.reader(who), path)
            )
        small, big = medians(*tasks)
        report.add(f"Large over usual: {name}", big / small, most=1.5, note=in_ms(small, big))


def turns(report, usual, large):
    small, big = medians(*(player_of(it, it.facts["battles"][0]) for it in (usual, large)))
    report.add("Large over usual: a turn", big / small, most=1.5, note=in_ms(small, big))


def player_of(realm, topic):
    """Each call plays a turn as staff, and returns its seconds."""
    staff, path = realm.reader("staff"), f"/api/v1/topics/{topic}/"
    turn = count(json.loads(staff.get(path).body)["engagements"][0]["next_turn"])
    return lambda: staff.post(f"{path}engagements/1/play/", turn=next(turn)).seconds


def exports(report, usual, large):
    for path in ("journal.csv?daily=1", "journal.xlsx", "houses.csv", "armies.xlsx"):
        children = []
        for realm in (usual, large):
            with realm.served():
                realm.reader("staff").get(f"/sheets/{path}")
                children.append(realm.peak_memory_of_children)
        memory(report, f"the export {path}", usual, large, children)


def memory(report, what, usual, large, children=(0, 0)):
    small, big = usual.peak_memory + children[0], large.peak_memory + children[1]
    report.add(f"Memory for {what}", big / small, most=2, note=f"[{small:.0f} MB and {big:.0f} MB]")
