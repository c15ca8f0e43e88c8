"""Which tests run on which database: a plugin for pytest.

Most tests would show nothing on PostgreSQL that a few of them do not. So where
WARROOM_TEST_TRACES names a folder, each test on SQLite notes there its statements, the constraints
that it met and its routes. PostgreSQL then gets a cheap set of tests that repeats every one.
"""

import heapq
import json
import os
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

import pytest
from django.core.handlers.base import BaseHandler
from django.db import DatabaseError, connection

ON_POSTGRESQL = bool(os.environ.get("WARROOM_TEST_DATABASE_URL"))
TRACES = os.environ.get("WARROOM_TEST_TRACES")
COST_OF_STARTING = 30  # a test, in statements

# What differs only with the values, or with how many there are.
_VALUES = re.compile(r'%s|\b\d+\b|\bNULL\b(?<!IS NULL)(?<!NOT NULL)|"s\d+_x\d+"')
_REPEATS = re.compile(r"(\?|\(\?\))(?:, ?\1)+|( WHEN \([^()]*\) THEN \?)\2+")
# A read that only joins and compares columns is the same on any database, but for its order.
_WORDS = "SELECT AS FROM INNER LEFT OUTER JOIN ON WHERE AND OR NOT IN IS NULL ORDER BY ASC DESC"
_PLAIN = re.compile(rf'"\w+"|\b(?:[TUVW]\d+|LIMIT|{"|".join(_WORDS.split())})\b|[ ?(),.=<>]')
_TABLE_OR_ORDER = re.compile(r'(?:FROM|JOIN) "\w+"|ORDER BY .*?(?= LIMIT|\)|$)')


@lru_cache(maxsize=4096)
def shape_of(statement):
    shape, repeats = _VALUES.sub("?", statement), True
    while repeats:
        shape, repeats = _REPEATS.subn(r"\1\2", shape)
    is_a_plain_read = not _PLAIN.sub("", shape)
    return " ".join(_TABLE_OR_ORDER.findall(shape)) if is_a_plain_read else shape


def cheap_cover(traces, given):
    """Tests that, with those `given`, do all that any does. A trace is a cost and a set."""
    done = set().union(*(traces[it][1] for it in given if it in traces))
    chosen, queue = [], [(0, name) for name in sorted(traces)]
    while queue:
        _, name = heapq.heappop(queue)
        cost, does = traces[name]
        if new := does - done:
            price = (cost / len(new), name)
            if queue and price > queue[0]:
                heapq.heappush(queue, price)
            else:
                chosen.append(name)
                done |= new
    # An early choice may add nothing to the later ones.
    doers = Counter(it for name in (*chosen, *given) if name in traces for it in traces[name][1])
    for name in sorted(chosen, key=lambda it: -traces[it][0]):
        if all(doers[it] > 1 for it in traces[name][1]):
            doers.subtract(traces[name][1])
            chosen.remove(name)
    return set(chosen)


@pytest.fixture(autouse=bool(TRACES) and not ON_POSTGRESQL)
def _traced(request):
    statements, events = Counter(), set()
    get_response = BaseHandler.get_response

    def note_statement(execute, statement, *rest):
        statements[statement] += 1
        try:
            return execute(statement, *rest)
        except DatabaseError as error:
            events.add(str(error))  # which names the constraint
            raise

    def note_route(handler, asked):
        response = get_response(handler, asked)
        if asked.resolver_match and response.status_code < 400:
            events.add(f"{asked.method} {asked.resolver_match.route}")
        return response

    with (
        connection.execute_wrapper(note_statement),
        patch.object(BaseHandler, "get_response", note_route),
    ):
        yield
    does = [crc32(it.encode()) for it in {*map(shape_of, statements), *events}]
    Path(TRACES).mkdir(exist_ok=True)
    with Path(TRACES, f"{os.getpid()}.jsonl").open("a") as file:
        print(json.dumps([request.node.nodeid, statements.total(), does]), file=file)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if ON_POSTGRESQL:
        kept = [it for it in items if _suits_postgresql(it)]
        kept = _those_needed(kept) if TRACES else kept
    elif TRACES:
        kept = [it for it in items if not _is_left_to_postgresql(it)]
    else:
        return
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def _those_needed(tests):
    """A test that left no trace has not run yet, so it is needed."""
    lines = (line for it in Path(TRACES).glob("*.jsonl") for line in it.read_text().splitlines())
    noted = {name: (COST_OF_STARTING + n, set(does)) for name, n, does in map(json.loads, lines)}
    traces = {it.nodeid: noted[it.nodeid] for it in tests if it.nodeid in noted}
    given = {it.nodeid for it in tests if it.nodeid not in traces or _may_differ(it)}
    needed = given | cheap_cover(traces, given)
    return [it for it in tests if it.nodeid in needed]


def _may_differ(test):
    """In its values or its transactions, which a trace does not show."""
    mark = test.get_closest_marker("django_db")
    commits = "transactional_db" in test.fixturenames or (mark and mark.kwargs.get("transaction"))
    return commits or _is(test, "postgresql")


def _is_left_to_postgresql(test):
    return _is(test, "slow") and _is(test, "postgresql") and _suits_postgresql(test)


def _suits_postgresql(test):
    is_marked = _is(test, "services") or _is(test, "django_db")
    has_a_fixture = bool({"db", "transactional_db"} & set(test.fixturenames))
    return (is_marked or has_a_fixture) and not _is(test, "sqlite_only")


def _is(test, mark):
    return test.get_closest_marker(mark) is not None
