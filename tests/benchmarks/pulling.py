"""Pulling every ledger, against the baseline."""

import json
from urllib.parse import urlsplit

from tests.benchmarks.growth import uncached
from tests.benchmarks.realms import in_ms, medians

OURS, BASELINE = "/api/v1/ledgers/", "/api/v1/baseline/"


def pull(client, path):
    seconds, ledgers = 0, []
    while path:
        answer = client.get(path)
        page = json.loads(answer.body)
        seconds, ledgers = seconds + answer.seconds, ledgers + page["results"]
        path = page["next"] and urlsplit(page["next"])._replace(scheme="", netloc="").geturl()
    return seconds, ledgers


def ledgers(report, realm):
    client = realm.reader()
    if pull(client, OURS)[1] != pull(client, BASELINE)[1]:
        raise RuntimeError("The baseline gives other answers.")
    baseline, fresh, cached = medians(
        lambda: pull(client, BASELINE)[0],
        lambda: pull(client, uncached(OURS))[0],
        lambda: pull(client, OURS)[0],
    )
    report.add(
        "Baseline over ours, uncached", baseline / fresh, least=4, note=in_ms(baseline, fresh)
    )
    report.add(
        "Baseline over ours, unchanged", baseline / cached, least=15, note=in_ms(baseline, cached)
    )

    etag = client.get(OURS).etag

    def not_modified():
        answer = client.get(OURS, **{"If-None-Match": etag})
        assert answer.status == 304
        return answer.seconds

    page, same = medians(lambda: client.get(uncached(OURS)).seconds, not_modified)
    report.add("An uncached page over a 304", page / same, least=5, note=in_ms(page, same))
