"""Modules that have moved since a release. Each old import path gives the module itself."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package takes its modules with it, but for those that have a line of their own.
MOVED = {
    "battles.chances": "battles.odds",
    "battles.games.publishing": "battles.reports.proven",
    "battles.publishing": "battles.reports",
    "battles.rules.mending": "battles.rules.corrections",
    "battles.services.aftermath": "battles.services.defeats",
    "battles.services.conclusion": "battles.services.closing",
    "battles.services.posting": "battles.services.losses",
    "battles.services.unsettling": "battles.services.voiding",
    "ledgers.hunger": "warroom.core.hunger",
    "ledgers.sheets.batch": "ledgers.services.batch",
    "warroom.charts": "warroom.core.charts",
    "warroom.errors": "warroom.core.errors",
    "warroom.files": "warroom.core.files",
    "warroom.home": "warroom.ops",
    "warroom.home.context": "warroom.dashboard.context",
    "warroom.home.desk": "warroom.dashboard.desk",
    "warroom.home.members": "warroom.members",
    "warroom.home.urls": "warroom.dashboard.urls",
    "warroom.home.views": "warroom.dashboard.views",
    "warroom.numbers": "warroom.core.numbers",
    "warroom.prose": "warroom.core.prose",
    "warroom.text": "warroom.core.text",
    "warroom.values": "warroom.core.values",
    "warroom.words": "warroom.core.words",
    "warroom.world.actions": "warroom.world_pages.actions",
    "warroom.world.rulings": "warroom.core.rulings",
    "warroom.world.urls": "warroom.world_pages.urls",
    "warroom.world.views": "warroom.world_pages.views",
}


def new_path(old: str) -> str | None:
    package = old
    while package and package not in MOVED:
        package = package.rpartition(".")[0]
    return MOVED[package] + old.removeprefix(package) if package else None


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        new = new_path(name)
        return ModuleSpec(name, self, loader_state=new) if new else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


# First, or a moved package's modules would be loaded a second time under their old names.
sys.meta_path.insert(0, _OldPaths())
