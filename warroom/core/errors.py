"""The one error type. It imports no Django, so that the rules can raise it too."""

from typing import Any, Self


class Refusal(Exception):
    """A request that was turned down, and changed nothing.

    `code` is stable and meant for programs, `message` is meant for people, and `field` names the
    input at fault when there is one. After `retry_after` seconds, if any, it may be granted.
    """

    def __init__(
        self, code: str, message: str, *, field: str = "", status: int = 400, retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.status = status
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come from another process. Pickle would call it with the message alone."""
        return type(self).__new__, (type(self), *self.args), vars(self)

    def raise_if_temporary(self) -> None:
        """For a caller that would reword it, or go on without: "not now" must reach the member."""
        if self.retry_after:
            raise self

    @classmethod
    def forbidden(cls, message: str) -> Self:
        return cls("forbidden", message, status=403)

    @classmethod
    def stale(cls, message: str) -> Self:
        """The request was made against a state that has since moved on."""
        return cls("stale", message, status=409)
