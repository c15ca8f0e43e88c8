"""Finds a page of every kind by following links and forms, without the cost of drawing them."""

import re
from collections import Counter, deque
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urldefrag, urlencode, urljoin, urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve

LINK = re.compile(r'<(?:a|form)\s[^>]*?\b(?:href|action)="(?!/api/)([/?][^"]*)"')
TAG = re.compile(r'<([a-z]\w*)(?:[^>]*?\sclass="([^"]*)")?')
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
# These pages differ most by their subject, so each one is read. Of the others, a few are.
READ_ALL = {"topic", "engagement", "tavern-table", "cart-match", "house", "movement"}
A_FEW = 2


def page_routes(patterns=None, prefix="/"):
    """Each named route outside the API, with its pattern."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        whole = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield from [(pattern.name, whole)] if pattern.name else []
        elif pattern.namespace != "api":
            yield from page_routes(pattern.url_patterns, whole)


def route_of(address):
    try:
        return resolve(urlsplit(address).path).view_name
    except Resolver404:
        return None


class Reader:
    """Plain HTTP, signed in as whoever a browser's page is."""

    def __init__(self, page):
        self.host = urlsplit(page.url).netloc
        self.cookie = "; ".join(f"{it['name']}={it['value']}" for it in page.context.cookies())

    def read(self, address):
        """The page's HTML, or nothing if the answer is anything else."""
        response, body = self._ask("GET", address)
        is_page = response.status == 200 and "text/html" in response.headers["Content-Type"]
        return body.decode() if is_page else ""

    def send(self, address, **fields):
        """Fills in the form at an address, and returns where it leads."""
        response, body = self.try_to_send(address, **fields)
        assert response.status == 302, (address, re.findall(rb"error[^>]*>([^<]+)", body))
        return urldefrag(response.headers["Location"]).url

    def try_to_send(self, address, **fields):
        hidden = dict(HIDDEN.findall(self.read(address).partition("<main")[2]))
        return self._ask("POST", address, urlencode(hidden | fields))

    def _ask(self, method, address, body=None):
        connection = HTTPConnection(self.host, timeout=60)
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection.request(method, address, body, headers)
        response = connection.getresponse()
        body = response.read()
        connection.close()
        assert response.status < 500, address
        return response, body


class Crawler:
    """A page is of a new kind if its route is new, or any of its tags with their classes."""

    def __init__(self):
        self.routes, self.markup = set(), set()

    def new_kinds(self, reader, *starts):
        queue, queued, read = deque(starts), set(starts), Counter()
        while queue:
            address = queue.popleft()
            route = route_of(address)
            is_varied = route in READ_ALL and "?" not in address
            if read[route] >= A_FEW and not is_varied and address not in starts:
                continue
            html = reader.read(address)
            read[route] += 1
            links = [urldefrag(urljoin(address, unescape(it))).url for it in LINK.findall(html)]
            queue += [it for it in dict.fromkeys(links) if it not in queued]
            queued.update(links)
            markup = set(TAG.findall(html))
            if html and (route not in self.routes or markup - self.markup):
                self.routes.add(route)
                self.markup |= markup
                yield address, html

    def unlinked(self, reader, but):
        """Pages that nothing links to just now, found by trying the first few ids."""
        for route, pattern in page_routes():
            if route in self.routes or route in but:
                continue
            pattern = pattern.replace("<int:number>", "1")
            tries = dict.fromkeys(re.sub(r"<int:\w+>", str(pk), pattern) for pk in range(1, 13))
            for address in tries:
                if html := reader.read(address):
                    self.routes.add(route)
                    yield address, html
                    break
