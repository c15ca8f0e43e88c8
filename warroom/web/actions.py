"""An action is one thing that a member can do: a form, and the service that it calls.

`pages.py` serves each action as a page and `endpoints.py` as an API route. Both run it through
`running.py`, so they cannot drift apart. An action's docstring is shown to users in both.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from inspect import cleandoc
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from django import forms
from django.db import models
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.text import camel_case_to_spaces

from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.core.errors import Refusal
from warroom.web.fields import Upload
from warroom.web.paging import MAX_ID
from warroom.web.visible import keep_to_the_known

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Done:
    message: str
    url: str
    id: int | None = None  # of what was made
    preview: dict[str, Any] | None = None  # what it would do, when nothing was done

    @classmethod
    def at(cls, row: Any, message: str) -> Self:
        return cls(message, row.get_absolute_url(), row.pk)


class Action(forms.Form, Generic[Subject]):
    initial: dict[str, Any]

    route: ClassVar[str]  # its keywords look up the subject in `model`
    # The API's name for it, and its URLs'. It follows the class's name, so pin it before a rename.
    operation_id: ClassVar[str]
    model: ClassVar[type[models.Model] | None] = None
    heading: ClassVar[str]  # may name {subject}
    button: ClassVar[str] = "Save"
    template: ClassVar[str] = "action.html"
    # Off for one that changes no game, and whose service keeps its own writes in order.
    takes_the_lock: ClassVar[bool] = True
    # Draws the page to show when the action was stale, in place of a form that cannot succeed.
    stale_page: ClassVar[Callable[..., Any] | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "operation_id" not in vars(cls):
            cls.operation_id = camel_case_to_spaces(cls.__name__).replace(" ", "-")

    def __init__(
        self, actor: Member, url_keywords: Mapping[str, Any], initial: Mapping[str, Any]
    ) -> None:
        super().__init__(initial=dict(initial), label_suffix="")
        self.actor = actor
        if any(isinstance(value, int) and value > MAX_ID for value in url_keywords.values()):
            raise Http404
        found = get_object_or_404(self.model, **url_keywords) if self.model else None
        self.subject = cast(Subject, found)
        if not self.is_visible():
            raise Http404
        self.permit()
        self.prepare()

    def is_visible(self) -> bool:
        """Whether the actor may know of the subject. A refusal could name what is hidden."""
        return True

    def permit(self) -> None:
        """Turns an outsider away before any input is read. The service checks again."""

    def prepare(self) -> None:
        """Fills in initial values and the choices on offer."""

    def perform(self, data: dict[str, Any]) -> Done:
        raise NotImplementedError

    def submit(self, data: Mapping[str, Any]) -> Done:
        """Raises a refusal, after putting its message at the field that caused it."""
        self._bind(data)
        if self.errors:
            raise Refusal("invalid", "Some values were not accepted.")
        try:
            return self.perform(dict(self.cleaned_data))
        except Refusal as refusal:
            self.add_error(self._drawn(refusal.field), refusal.message)
            if isinstance(self.subject, models.Model):
                self.subject.refresh_from_db()  # the service may have edited it before refusing
            raise

    def _bind(self, data: Any) -> None:
        self.data, self.files, self.is_bound = data, data, True
        self.full_clean()

    def full_clean(self) -> None:
        for field in self.fields.values() if self.is_bound and not self.actor.is_staff else ():
            keep_to_the_known(field, Viewer(self.actor))
        super().full_clean()

    def _drawn(self, name: str) -> str | None:
        """The field, if a page has a place for its message."""
        return name if name in self.fields and not self.fields[name].widget.is_hidden else None

    def start_from(self, row: object) -> None:
        """For a form that edits `row`."""
        self.initial |= {name: getattr(row, name) for name in self.fields if hasattr(row, name)}

    def page_heading(self) -> str:
        return self.heading.format(subject=self.subject)

    def back_url(self) -> str:
        url: Callable[[], str] = getattr(self.subject, "get_absolute_url", lambda: "/")
        return url()

    @classmethod
    def intro(cls) -> str:
        return cleandoc(cls.__doc__ or "")

    @classmethod
    def largest_file(cls) -> int:
        """In bytes, and 0 if it takes none."""
        sizes = [it.max_bytes for it in cls.base_fields.values() if isinstance(it, Upload)]
        return max(sizes, default=0)

    @classmethod
    def url_name(cls) -> str:
        return cls.operation_id


class StaffAction(Action[Subject]):
    def __init__(
        self, actor: Member, url_keywords: Mapping[str, Any], initial: Mapping[str, Any]
    ) -> None:
        require_staff(actor)
        super().__init__(actor, url_keywords, initial)


class PlannedAction(Action[Subject]):
    """One with slow work, which is done before the write lock is taken."""

    _planned: Callable[[], Done] | Refusal | None = None

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        """Writes nothing. What it returns is called under the lock, and must check again."""
        raise NotImplementedError

    def plan_ahead(self, data: Mapping[str, Any]) -> None:
        """A refusal is kept for `submit`, as a request that is sent twice gets its first answer."""
        self._bind(data)
        try:
            self._planned = None if self.errors else self.plan(dict(self.cleaned_data))
        except Refusal as refusal:
            self._planned = refusal

    def perform(self, data: dict[str, Any]) -> Done:
        if isinstance(self._planned, Refusal):
            raise self._planned
        return (self._planned or self.plan(data))()


def actions_in(module: ModuleType) -> Iterator[type[Action[Any]]]:
    """The actions with a route of their own, in a module or anywhere in a package."""
    for part in iter_modules(getattr(module, "__path__", [])):
        yield from actions_in(import_module(f"{module.__name__}.{part.name}"))
    for item in vars(module).values():
        is_action = isinstance(item, type) and issubclass(item, Action)
        if is_action and item.__module__ == module.__name__ and "route" in vars(item):
            yield item
