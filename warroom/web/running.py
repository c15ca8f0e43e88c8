"""The one way to run an action. It takes no request and makes no response."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.http import Http404

from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.web.actions import Action, Done, PlannedAction
from warroom.web.inputs import WholeForm, form_data
from warroom.web.receipts import Once
from warroom.world.lock import write_lock

Form = TypeVar("Form", bound=Action[Any])


@dataclass(frozen=True)
class Result:
    answer: dict[str, Any]  # what `describe` made of the action's `Done`
    form: Action[Any] | None  # None if the key had been used, and this is the answer from then


class NotFound(Refusal):
    """The subject does not exist, or is hidden from the member. The two must read alike."""

    def __init__(self) -> None:
        super().__init__("not_found", "Not found.", status=404)


class FormRefusal(Refusal):
    """The member was let in, and the data or the service was at fault. See `form.errors`."""

    def __init__(self, cause: Refusal, form: Action[Any]) -> None:
        super().__init__(cause.code, cause.message, field=cause.field, status=cause.status)
        self.retry_after = cause.retry_after
        self.form = form


def run_action(
    member: Member,
    action: type[Action[Any]],
    keywords: Mapping[str, Any],
    data: dict[str, Any] | WholeForm,
    key: str = "",
    *,
    sent: object = None,
    keep_preview: bool = True,
    describe: Callable[[Done], dict[str, Any]] = asdict,
) -> Result:
    """Raises a `Refusal`, which leaves nothing written and the key unused.

    `keywords` are those of the action's route, and `data` has plain values as in the API.

    A `key` that is used again gets its first answer, even if that was a preview, unless
    `keep_preview` is off. It must come with the same action, keywords and data, or with the same
    `sent` if the caller has a record of its own of what was sent.
    """
    planned = None
    if issubclass(action, PlannedAction):
        planned = _opened(member, action, keywords)
        planned.plan_ahead(form_data(planned, data))
    once = Once(member, key, sent or [action.operation_id, dict(keywords), data])

    def run() -> Result:
        if answer := once.earlier_answer():
            return Result(answer, None)
        form = planned or _opened(member, action, keywords)
        try:
            done = form.submit(form_data(form, data))
        except Refusal as refusal:
            raise FormRefusal(refusal, form) from refusal
        answer = describe(done)
        if keep_preview or not done.preview:
            once.remember(answer)
        return Result(answer, form)

    if action.takes_the_lock:
        with write_lock():
            return run()
    try:
        with transaction.atomic():
            return run()
    except IntegrityError:  # the same key was sent twice at once, and the other got its receipt
        if answer := once.earlier_answer():
            return Result(answer, None)
        raise


def _opened(member: Member, action: type[Form], keywords: Mapping[str, Any]) -> Form:
    try:
        return action(member, keywords, {})
    except Http404:
        raise NotFound from None
