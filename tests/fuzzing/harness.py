"""What the readers' fuzz tests share. WARROOM_FUZZ_TIMES=100 runs each a hundred times as long."""

import os
import signal
from copy import deepcopy

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from warroom.core.errors import Refusal

_CPU_SECONDS = 20  # for one input: only a hang takes that long


def fuzz(examples):
    """The fixtures of these tests are only read, so examples may share them."""
    times = int(os.environ.get("WARROOM_FUZZ_TIMES") or 1)
    return settings(max_examples=examples * times, suppress_health_check=list(HealthCheck))


def answer(read, *given):
    """What a reader gives, or None if it refuses in words that can be shown."""
    earlier = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("The reader hangs."))
    signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
    try:
        return read(*given)
    except Refusal as refusal:
        said = refusal.message
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
    assert said.encode()
    return None


def typed_from(*pieces):
    """Text made mostly of what the reader looks for."""
    odd = st.sampled_from("\0\t\r\n\xa0\u200b\u202f²½①٣４İſK−–’")
    piece = st.sampled_from(pieces)
    number = st.integers(0, 120).map(str)
    return st.lists(piece | number | odd | st.text(max_size=2), max_size=12).map("".join)


@st.composite
def spliced(draw, content, pieces):
    """Bytes with a few stretches cut out or replaced."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randint(0, len(content))
        new = draw(st.sampled_from(pieces) | st.binary(max_size=3))
        content = content[:at] + new + content[at + draw(st.integers(0, 8)) :]
    return content


_ODD_VALUES = [None, True, 0, -1, 1, 6, 100, 1_000, 10**9, 10**39, 0.5, 1e300, float("nan")]
_ODD_VALUES += ["", " ", "\0", "\ud800", "7", "9" * 4_300, "`*<" * 60, [], {}, [[]], [None]]


def _slots(data):
    """Each container in JSON data, with each of its keys."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


@st.composite
def mutated(draw, originals):
    """One of `originals` with a few changes, most of which keep its shape."""
    # Hypothesis leans to the first of a list, which would leave a long file's end untouched.
    chance = draw(st.randoms(use_true_random=True))
    data = deepcopy(chance.choice(originals))
    for _ in range(draw(st.integers(1, 3))):
        slots = list(_slots(data))
        # By name first, or the many dice would take nearly every change.
        name = chance.choice(sorted({key for _, key in slots if isinstance(key, str)}))
        parent, key = chance.choice([it for it in slots if it[1] == name])
        while isinstance(parent[key], list) and parent[key] and chance.random() < 0.5:
            parent, key = parent[key], chance.randrange(len(parent[key]))
        old, how = parent[key], chance.randrange(8)
        others = [at[it] for at, it in _slots(chance.choice(originals)) if it == name]
        if how == 0:
            del parent[key]
        elif how <= 2 and others and isinstance(key, str):
            parent[key] = deepcopy(chance.choice(others))
        elif how <= 5 and isinstance(old, list):
            parent[key] = deepcopy(chance.choice([old * 2, old[1:], old[:-1], old[::-1], []]))
        elif how <= 5 and isinstance(old, bool):
            parent[key] = not old
        elif how <= 5 and isinstance(old, int | float):
            parent[key] = chance.choice([old + 1, old - 1, old * 10, -old, 0, 1])
        else:
            parent[key] = deepcopy(chance.choice(_ODD_VALUES))
    return data
