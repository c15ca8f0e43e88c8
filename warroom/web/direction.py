"""Keeping stored text from turning the rest of a page's line round.

A name is copied into the prose of journals, notices and logs, so only the whole page has them all.
"""

import re

from django.http import HttpRequest, HttpResponse

from warroom.core.text import DIRECTION_CONTROLS, without_direction_controls
from warroom.web.middleware import Handler

# Attributes are left alone, since a form must send back a name as it is stored.
_BETWEEN_TAGS = re.compile(r">[^<]+")


def drop_direction_controls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = not response.streaming and "text/html" in response.get("Content-Type", "")
        if is_page and DIRECTION_CONTROLS.search(page := response.content.decode()):
            response.content = _BETWEEN_TAGS.sub(lambda it: without_direction_controls(it[0]), page)
        return response

    return middleware
