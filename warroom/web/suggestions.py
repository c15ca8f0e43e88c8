from collections.abc import Callable, Iterable
from typing import Any

from django import forms


class Suggesting(forms.TextInput):
    """A text box that suggests some values, and takes any."""

    template_name = "forms/suggesting.html"

    def __init__(self, suggest: Callable[[], Iterable[str]]) -> None:
        super().__init__({"autocomplete": "off"})
        self.suggest = suggest

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-suggestions"})
        return context | {"suggestions": self.suggest()}
