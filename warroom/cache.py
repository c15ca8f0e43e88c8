"""The cache that processes share. It holds rate limits, which must not take the site down."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

# Without a rest, every request would wait out a timeout on a Redis that hangs.
_REST_SECONDS = 5

logger = logging.getLogger(__name__)


def _shared_or_local(method: str) -> Callable[..., Any]:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= self.rest_until:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                self.rest_until = monotonic() + _REST_SECONDS
                logger.warning("Redis failed, so this process counts rate limits alone: %s", error)
        return getattr(self.local, method)(*args, **kwargs)

    return call


class SharedCache(BaseCache):
    """Redis, or this process's memory while Redis is down, so that guessers are still slowed."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.shared = RedisCache(location, params)
        self.local = LocMemCache(location, params)
        self.rest_until = 0.0

    add = _shared_or_local("add")
    get = _shared_or_local("get")
    set = _shared_or_local("set")
    touch = _shared_or_local("touch")
    incr = _shared_or_local("incr")
    delete = _shared_or_local("delete")
    clear = _shared_or_local("clear")
