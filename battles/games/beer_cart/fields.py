"""The form field for a step's orders: a JSON list from the API, or the page's inputs."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import ValidationError as ShapeError

from battles.games.beer_cart.rules.deployment import standard_board
from battles.games.beer_cart.rules.orders import MAX_ORDERS, Fault, IllegalOrders, Order, illegal
from warroom.core.values import describe_errors
from warroom.web.fields import Structured

_MUST_BE = {
    "x": "across (x) must be a number of inches, like 12.5.",
    "y": "down (y) must be a number of inches, like 12.5.",
    "facing": "a facing is in degrees, from 0 to 345, in steps of 15.",
    "range": "a range is a whole number of inches.",
    "wounds": "its wounds must be a whole number.",
}


class OrdersWidget(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        """The page sends `orders.UNIT.KEY`, and `orders.pick` for the one unit that is picked."""
        if name in data:
            try:
                return json.loads(data[name])
            except (ValueError, RecursionError):
                return data[name]
        orders: dict[str, dict[str, object]] = {}
        for key in data:
            prefix, unit, part = (*key.split(".", 2), "", "")[:3]
            if prefix == name and (text := data[key].strip()):
                unit = text if unit == "pick" else unit
                order = orders.setdefault(unit, {"unit": unit})
                order |= {part: _read(part, text)} if part else {}
        return list(orders.values())


def _order_schema() -> dict[str, Any]:
    """OpenAPI 3.0 has no null type, and a key that is not needed is simply left out."""
    schema = Order.model_json_schema()
    for part in schema["properties"].values():
        part.pop("default", None)
        part |= part.pop("anyOf", [{}])[0]
    return schema


class OrdersField(Structured):
    widget = OrdersWidget
    schema = {"type": "array", "items": _order_schema(), "maxItems": MAX_ORDERS}

    def clean(self, value: Any) -> list[Order]:
        try:
            return read_orders(value)
        except IllegalOrders as refusal:
            raise ValidationError([it.text for it in refusal.faults]) from None


def read_orders(typed: object) -> list[Order]:
    if not isinstance(typed, list) or len(typed) > MAX_ORDERS:
        raise illegal(f"The orders are a list of up to {MAX_ORDERS} objects.")
    orders, faults = [], []
    for number, given in enumerate(typed, 1):
        try:
            orders.append(Order.model_validate(given))
        except ShapeError as error:
            faults += _faults(given, number, error)
    if faults:
        raise illegal(*faults)
    return orders


def _faults(given: object, number: int, error: ShapeError) -> list[Fault]:
    unit = given.get("unit") if isinstance(given, dict) else None
    piece = standard_board().piece(unit) if isinstance(unit, str) else None
    known = [it["loc"][0] for it in error.errors() if it["loc"] and it["loc"][0] in _MUST_BE]
    plain = [_MUST_BE[str(key)] for key in known]
    faults = plain or [describe_errors(error, frozenset(Order.model_fields))]
    return [Fault.of(piece, it) if piece else Fault(f"Order {number}: {it}") for it in faults]


def _read(key: str, text: str) -> object:
    """Text that is no number is passed on as it is, to be refused and shown again."""
    if key == "honour":
        return text == "yes"
    number = text.replace(",", ".").rstrip('"″°')
    if key not in _MUST_BE or not re.fullmatch(r"-?[0-9]{0,6}\.?[0-9]{1,6}", number):
        return text
    return float(number) if "." in number else int(number)
