"""Something that a member may do now, as a plain value that any front door can draw."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ParamSpec

from warroom.core.errors import Refusal

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Option:
    """What is not the member's to do is left out. What is theirs, but not now, has a `why_not`."""

    label: str
    action: str  # its URL name
    args: tuple[int | str, ...] = ()
    data: Mapping[str, object] = field(default_factory=dict)  # the fields that are already known
    is_main: bool = False
    is_dangerous: bool = False  # it destroys or overrules something, so it is shown apart
    is_at_once: bool = False  # `data` is all that it needs, so no form comes first
    why_not: str = ""
    says_why: bool = False  # the reason is worth showing unasked, as nothing else tells it


def unbarred(options: Iterable[Option]) -> list[Option]:
    return [option for option in options if not option.why_not]


def why_not(
    check: Callable[Arguments, Refusal | None], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> str:
    """The words of the refusal that one of the services' own checks raises or returns."""
    try:
        refusal = check(*args, **kwargs)
    except Refusal as raised:
        refusal = raised
    return refusal.message if refusal else ""
