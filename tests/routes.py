"""Every address and action of the site, for the tests that sweep it."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from warroom.web.actions import Action


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def addresses(ids, **values):
    for route in routes():
        if not route.startswith(("accounts/", "api/v1/schema", "api/v1/docs")):
            yield from addresses_of(route, ids, **values)


def addresses_of(route, ids, **values):
    """`ids` are by the route's first word, and `values` by the names of its other keywords."""
    subject = route.removeprefix("api/v1/").split("/")[0]
    values = {
        "pk": ids.get(subject, [1]),
        "topic": ids["topics"],
        "slug": ["tully", "stark"],
        "number": [1],
        "suffix": ["csv"],
        "kind": ["houses", "armies", "castles", "characters"],
    } | values
    names = re.findall(r"<(?:\w+:)?(\w+)>", route)
    for chosen in product(*(values.get(name, ["x"]) for name in names)):
        filled = iter(chosen)
        yield "/" + re.sub(r"<[^>]+>", lambda _, filled=filled: str(next(filled)), route)


def every_action():
    """By class name."""
    list(routes())  # which imports them all
    return {it.__name__: it for it in _kinds_of(Action) if "route" in vars(it)}


def _kinds_of(base):
    for kind in base.__subclasses__():
        if not kind.__module__.startswith("tests."):
            yield kind
        yield from _kinds_of(kind)
