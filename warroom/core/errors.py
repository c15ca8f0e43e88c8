"""The one error type. It imports no Django, so that the rules can raise it too."""

from typing import Self


class Refusal(Exception):
    """A request that was turned down, and changed nothing.

    `code` is stable and meant for programs, `message` is meant for people, and `field` names the
    input at fault when there is one.
    """

    def __init__(self, code: str, message: str, *, field: str = "", status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.status = status

    @classmethod
    def forbidden(cls, message: str) -> Self:
        return cls("forbidden", message, status=403)

    @classmethod
    def stale(cls, message: str) -> Self:
        """The request was made against a state that has since moved on."""
        return cls("stale", message, status=409)
