"""Waitress, with a limit on bodies, and with the site's answer when it turns a request away."""

from collections.abc import Callable
from copy import copy
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask, Task, WSGITask
from waitress.utilities import RequestEntityTooLarge

from warroom.core.files import MAX_FILE_BYTES
from warroom.web.bodies import largest_file_at
from warroom.web.middleware import POLICY

# Well above what the site accepts: a browser that is cut off while sending may show no answer.
MAX_RECEIVED_BYTES = 32 * 2**20


def bounded_server(application: Callable[..., Any], **options: Any) -> Any:
    listeners: dict[int, Any] = {}  # a name such as localhost may have two
    server = create_server(
        application, map=listeners, max_request_body_size=MAX_RECEIVED_BYTES, **options
    )
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = _Channel
    return server


class _TooLarge(WSGITask):
    """Hands the site the length alone, which it refuses with its own page or JSON."""

    request: Any

    def get_environment(self) -> Any:
        length = self.request.adj.max_request_body_size
        return {**super().get_environment(), "CONTENT_LENGTH": str(length)}

    def build_response_header(self) -> bytes:
        self.request.headers["CONNECTION"] = "close"  # the rest of the body is never read
        return super().build_response_header()


def _error_task(channel: HTTPChannel, request: Any) -> Task:
    if isinstance(request.error, RequestEntityTooLarge):
        return _TooLarge(channel, request)
    task = ErrorTask(channel, request)
    task.response_headers = [("Content-Security-Policy", POLICY)]
    return task


class _Parser(HTTPRequestParser):
    """A route that takes a larger file gets that much more. Waitress holds it on disk."""

    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.chunked or self.content_length >= MAX_RECEIVED_BYTES:
            self.adj = copy(self.adj)
            self.adj.max_request_body_size += largest_file_at(self.path) - MAX_FILE_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser
    error_task_class: Any = staticmethod(_error_task)
