"""What a version offers to programs besides its API, and how a later one falls short of that.

Run as a script, this prints the list of whichever checkout is on PYTHONPATH.
"""

import ast
import inspect
import json
import os
import re
import runpy
from enum import Enum
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol, TypeVar
from unittest import mock

import django
import environ
from django.apps import apps
from django.core.management import get_commands, load_command_class

import warroom

ROOT = Path(warroom.__file__).parent.parent
OURS = ("warroom", "ledgers", "battles")
PLAIN = re.compile(r"battles\.(rules|dice|proofs|posts|scenarios|games\.\w+\.rules)\b")
ENTRY_POINTS = ("warroom.wsgi:application", "warroom.celery:app", "warroom.cli:main")


def offers():
    return {
        "app labels": sorted(it.label for it in apps.get_app_configs() if _is_ours(it.name)),
        "tasks": _task_names(),
        "settings": _variables_read(),
        "commands": _commands(),
        "python": _python_names(),
    }


def breaks(then, now):
    lost = [
        f"{part}: {name} is gone"
        for part in ("app labels", "tasks", "settings", "commands")
        for name in then[part]
        if name not in now[part]
    ]
    commands = [
        f"warroom {name}: {fault}"
        for name, flags in then["commands"].items()
        for fault in _command_breaks(flags, now["commands"].get(name, flags))
    ]
    # Looked up, not listed, since a name may have moved and left its old path behind.
    python = [f"{path}: {it}" for path, was in then["python"].items() for it in _breaks(path, was)]
    return lost + commands + python


def _is_ours(dotted_name):
    return dotted_name.partition(".")[0] in OURS


def _task_names():
    app = resolve_name("warroom.celery:app")
    app.autodiscover_tasks(force=True)
    return sorted(it for it in app.tasks if not it.startswith("celery."))


def _variables_read():
    read = environ.Env.get_value
    with mock.patch.object(environ.Env, "get_value", autospec=True, side_effect=read) as spy:
        runpy.run_path(ROOT / "warroom/settings.py")
    by_compose = re.findall(r"(?<!\$)\$\{(\w+)", (ROOT / "docker-compose.yml").read_text())
    return sorted({*(call.args[1] for call in spy.call_args_list), *by_compose})


def _commands():
    return {
        name: _flags_of(load_command_class(app, name).create_parser("warroom", name))
        for name, app in sorted(get_commands().items())
        if _is_ours(app)
    }


def _flags_of(parser):
    offered, demanded, position = [], [], 0
    for action in parser._actions:
        position += not action.option_strings
        for flag in action.option_strings or [f"argument {position}"]:
            offered.append(f"{flag} VALUE" if action.option_strings and action.nargs != 0 else flag)
            offered += [f"{flag} repeated"] * (action.nargs in ("+", "*"))
            offered += [f"{flag} = {it}" for it in action.choices or ()]
            demanded += [flag] * action.required
    return {"offered": offered, "demanded": demanded}


def _command_breaks(then, now):
    yield from (f"{it} is gone" for it in then["offered"] if it not in now["offered"])
    yield from (f"{it} is now required" for it in now["demanded"] if it not in then["demanded"])


def _python_names():
    """By import path: the arguments of what is called, or None for a value."""
    paths = list(ENTRY_POINTS)
    for file in sorted(it for package in OURS for it in (ROOT / package).rglob("*.py")):
        parts = file.relative_to(ROOT).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        if PLAIN.match(module):
            paths += _plain_names(module, file)
        elif "services" in parts:
            paths += [f"{module}:{it}" for it in _defined_in(module, file, only=_takes_an_actor)]
    return {path: _arguments(_look_up(path)) for path in paths}


def _plain_names(module, file):
    for name in _defined_in(module, file, only=lambda it: not isinstance(it, TypeVar)):
        yield f"{module}:{name}"
        if inspect.isclass(found := resolve_name(f"{module}:{name}")):
            yield from (f"{module}:{name}.{it}" for it in _members(found))


def _defined_in(module, file, *, only):
    values = vars(import_module(module))
    names = set(values.get("__all__", ()))
    for statement in ast.parse(file.read_text()).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = getattr(statement, "targets", None) or [statement.target]
            parts = [it for target in targets for it in ast.walk(target)]
            names.update(it.id for it in parts if isinstance(it, ast.Name))
    return sorted(it for it in names if not it.startswith("_") and only(values[it]))


def _takes_an_actor(value):
    return inspect.isfunction(value) and "actor" in inspect.signature(value).parameters


def _members(cls):
    ours = [it for it in cls.__mro__ if _is_ours(it.__module__)]
    names = {name for it in ours for name in (*vars(it), *inspect.get_annotations(it))}
    return sorted(it for it in names if not it.startswith(("_", "model_")))


def _look_up(path):
    """A field has no value until there is an instance, so it gives None."""
    owner, _, name = path.rpartition(".")
    if ":" in owner:
        cls = resolve_name(owner)
        is_field = any(name in inspect.get_annotations(it) for it in inspect.getmro(cls))
        return getattr(cls, name, None) if is_field else getattr(cls, name)
    return resolve_name(path)


def _arguments(value):
    """Such as `tally, dice=, *, actor`, where `=` marks an optional one."""
    if inspect.isclass(value):
        # Python itself makes these constructors, and differently in each version.
        if issubclass(value, Enum | dict | BaseException) or Protocol in value.__bases__:
            return None
    elif not (inspect.isfunction(value) or inspect.ismethod(value)):
        return None
    bare = [
        it.replace(annotation=it.empty, default=it.empty if it.default is it.empty else ...)
        for it in inspect.signature(value).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=Ellipsis", "=")


def _breaks(path, was):
    try:
        now = _arguments(_look_up(path))
    except (ImportError, AttributeError):
        return ["is gone"]
    if (was is None) != (now is None):
        return ["is no longer a value" if was is None else "can no longer be called"]
    return [] if was is None else list(argument_breaks(was, now))


def argument_breaks(then, now):
    (order, names, required), (new_order, new_names, new_required) = _parsed(then), _parsed(now)
    for place, name in enumerate(order):
        if new_order[place : place + 1] != [name]:
            yield f"{name} is no longer argument {place + 1}"
    yield from (f"{it} is no longer taken" for it in sorted(names - new_names - {*order}))
    yield from (f"{it} is now required" for it in sorted(new_required - required))


def _parsed(arguments):
    """Those that may be given by position, all of them, and those that must be given."""
    parsed = ast.parse(f"lambda {arguments.replace('=', '=0')}: 0", mode="eval").body.args
    order = [f"({place})" for place, _ in enumerate(parsed.posonlyargs, 1)]
    order += [it.arg for it in parsed.args]
    keywords = dict(zip((it.arg for it in parsed.kwonlyargs), parsed.kw_defaults, strict=True))
    required = order[: len(order) - len(parsed.defaults)]
    required += [name for name, default in keywords.items() if default is None]
    order += ["*args"] * bool(parsed.vararg)
    return order, {*order, *keywords, *["**kwargs"] * bool(parsed.kwarg)}, set(required)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warroom.settings")
    django.setup()
    print(json.dumps(offers(), indent=1))
