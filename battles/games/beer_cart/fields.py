"""The form field for a step's orders: a JSON list from the API, or the page's inputs."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import ValidationError as ShapeError

from battles.games.beer_cart.rules.orders import MAX_ORDERS, Order
from warroom.values import describe_errors
from warroom.web.fields import Structured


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
        if not isinstance(value, list) or len(value) > MAX_ORDERS:
            raise ValidationError(f"The orders are a list of up to {MAX_ORDERS} objects.")
        orders, faults = [], []
        for number, given in enumerate(value, 1):
            try:
                orders.append(Order.model_validate(given))
            except ShapeError as error:
                unit = given.get("unit") if isinstance(given, dict) else None
                which = f"{unit!a:.42}".strip("'") if unit else f"Order {number}"
                faults.append(f"{which}: {describe_errors(error, frozenset(Order.model_fields))}")
        if faults:
            raise ValidationError(faults)
        return orders


def _read(key: str, text: str) -> object:
    if key == "honour":
        return text == "yes"
    return text.replace(",", ".").rstrip('"″') if key in ("x", "y", "range") else text
