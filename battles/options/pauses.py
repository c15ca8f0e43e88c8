from datetime import timedelta

from warroom.core.words import duration

_SECONDS = (0, 10, 60, 600, 3_600, 21_600, 43_200, 86_400)


def pause_choices(current: timedelta | None) -> list[tuple[int, str]]:
    """What a page offers. The API takes any number of seconds, so the current one is added."""
    offered = sorted({*_SECONDS, int(current.total_seconds()) if current else 0})
    return [(it, duration(timedelta(seconds=it)) if it else "None") for it in offered]
