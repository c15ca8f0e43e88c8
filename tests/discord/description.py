"""Discord's OpenAPI description, if it is in the folder that WARROOM_CASES names."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

FILE = Path(os.environ.get("WARROOM_CASES", "no such folder")) / "outside" / "discord-openapi.json"


@cache
def _description():
    described = json.loads(FILE.read_text())
    for schema in described["components"]["schemas"].values():
        if "properties" in schema:  # as published, it lets a misspelt key pass
            schema.setdefault("additionalProperties", False)
    return described


def faults_of(method, path, query, body):
    """`path` follows the API's version."""
    if not FILE.exists():
        return []
    paths = _description()["paths"]
    fitting = [it for it in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", it), path)]
    closest = min(fitting, key=lambda it: it.count("{"), default=None)
    if not (operation := paths.get(closest, {}).get(method.lower())):
        return [f"There is no {method} {path}"]
    known = {it["name"] for it in operation.get("parameters", [])}
    faults = [f"{method} {closest} takes no {name}" for name in query.keys() - known]
    if "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator(schema | {"components": _description()["components"]})
        if error := best_match(validator.iter_errors(body)):
            faults.append(f"{method} {closest}, at {error.json_path}: {error.message:.300}")
    return faults
