"""A table that other modules add to, so that its readers need not import them."""

from collections.abc import Iterable, Iterator, MutableMapping
from importlib import import_module
from typing import TypeVar

Item = TypeVar("Item")


class Registry(MutableMapping[str, Item]):
    """`homes` name the modules that add to it. They are imported at the first look-up."""

    def __init__(self, homes: Iterable[str], **items: Item) -> None:
        self._homes, self._items = tuple(homes), items

    def _loaded(self) -> dict[str, Item]:
        for home in self._homes:
            import_module(home)
        self._homes = ()
        return self._items

    def __getitem__(self, key: str) -> Item:
        return self._loaded()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded())

    def __len__(self) -> int:
        return len(self._loaded())

    def __setitem__(self, key: str, item: Item) -> None:
        self._items[key] = item

    def __delitem__(self, key: str) -> None:
        del self._items[key]
