"""Actions as pages: GET shows the form, and POST carries it out.

A page's script that posts with `Warroom-Answer: json` is answered as the API would answer.
"""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.http import url_has_allowed_host_and_scheme

from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.web.actions import Action, Done, actions_in
from warroom.web.bodies import taking_files_of
from warroom.web.errors import refusal_json, refusal_page, with_retry_after
from warroom.web.inputs import WholeForm
from warroom.web.receipts import key_of_form
from warroom.web.running import FormRefusal, NotFound, Result, run_action


def action_pages(module: ModuleType) -> list[URLPattern]:
    return [
        path(action.route, _view(action), name=action.url_name()) for action in actions_in(module)
    ]


def _view(action: type[Action[Any]]) -> Callable[..., HttpResponse]:
    return taking_files_of(action.largest_file(), login_required(partial(_page, action=action)))


def _page(request: HttpRequest, action: type[Action[Any]], **keywords: Any) -> HttpResponse:
    try:
        if request.method == "POST" and request.headers.get("Warroom-Answer") == "json":
            return _submit_for_a_script(request, action, keywords)
        if request.method == "POST":
            return _submit(request, action, keywords)
        return _show(request, action(signed_in(request), keywords, request.GET.dict()))
    except Refusal as refusal:
        return refusal_page(request, refusal)


def _submit(request: HttpRequest, action: type[Action[Any]], keywords: Any) -> HttpResponse:
    try:
        result = _run(request, action, keywords)
    except NotFound:
        raise Http404 from None
    except FormRefusal as refusal:
        return _refused(request, refusal.form, refusal)
    done = Done(**result.answer)
    if result.form and done.preview:
        return _show(request, result.form, preview=done.preview)
    if done.message:
        messages.success(request, done.message)
    return HttpResponseRedirect(_next_url(request) or done.url)


def _submit_for_a_script(
    request: HttpRequest, action: type[Action[Any]], keywords: Any
) -> HttpResponse:
    try:
        return JsonResponse(_run(request, action, keywords).answer)
    except Refusal as refusal:
        return refusal_json(
            refusal, refusal.form.errors if isinstance(refusal, FormRefusal) else {}
        )


def _run(request: HttpRequest, action: type[Action[Any]], keywords: Any) -> Result:
    member, data = signed_in(request), WholeForm(request.POST, request.FILES)
    key, sent = key_of_form(request)
    # A preview is drawn from its form, which a receipt does not keep.
    return run_action(member, action, keywords, data, key, sent=sent, keep_preview=False)


def _refused(request: HttpRequest, form: Action[Any], refusal: Refusal) -> HttpResponse:
    stale_page = type(form).stale_page
    if refusal.status == 409 and stale_page and not (refusal.field or refusal.retry_after):
        messages.error(request, refusal.message)
        page: HttpResponse = stale_page(request, form.subject, status=409)
        return page
    return with_retry_after(_show(request, form, status=refusal.status), refusal)


def _show(
    request: HttpRequest, form: Action[Any], status: int = 200, preview: object = None
) -> HttpResponse:
    context = {
        "form": form,
        "subject": form.subject,
        "next": _next_url(request),
        "preview": preview,
    }
    return render(request, form.template, context, status=status)


def _next_url(request: HttpRequest) -> str:
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if url.isprintable() and url_has_allowed_host_and_scheme(url, None) else ""
