"""Server-sent events, read as a browser reads them."""

import zlib
from typing import NamedTuple

ASKS_FOR_EVENTS = {"Accept": "text/event-stream", "Accept-Encoding": "gzip"}


class Event(NamedTuple):
    name: str
    then: str
    html: str


class Events:
    """Is fed a gzipped stream in any pieces."""

    def __init__(self):
        self._unpacker, self._rest = zlib.decompressobj(wbits=31), b""

    def feed(self, piece):
        *whole, self._rest = (self._rest + self._unpacker.decompress(piece)).split(b"\n\n")
        for event in whole:
            name, then, data = event.decode().split("\n", 2)
            html = data.removeprefix("data: ").replace("\ndata: ", "\n")
            yield Event(name.removeprefix("event: "), then.removeprefix("id: "), html)
