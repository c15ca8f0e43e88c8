"""The pages on which anyone can check a result."""

from functools import partial

from django import forms
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.access import of_a_visible_topic, visible_topics
from battles.models import Engagement, Revision
from battles.proofs.verifier import Verdict, verify
from battles.selectors.logs import Log
from battles.selectors.proofs import COUNTED_TURNS, fairness, proven_engagement
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES, decode, parse_json
from warroom.web.errors import refusal_page, with_retry_after
from warroom.web.heavy import lanes
from warroom.web.paging import id_from


class VerifyForm(forms.Form):
    file = forms.FileField(label="The proof's file", required=False)
    text = forms.CharField(label="Or its text", required=False, widget=forms.Textarea({"rows": 3}))
    digest = forms.CharField(label="The digest that was published", required=False, max_length=100)

    def verdict(self) -> Verdict | None:
        if not self.is_valid():
            return None
        file, text, digest = (self.cleaned_data[name] for name in self.fields)
        try:
            if not file and not text:
                raise Refusal("no_proof", "Choose a file, or paste its text.")
            if file and file.size > MAX_FILE_BYTES:
                raise Refusal("file_too_large", "The file is too large to be a proof.")
            return lanes.CHECKS.run(partial(_verify_file, file.read() if file else text, digest))
        except lanes.Busy:
            raise
        except Refusal as refusal:
            self.add_error(None, refusal.message)
            return None


def _verify_file(content: bytes | str, digest: str) -> Verdict:
    return verify(parse_json(decode(content) if isinstance(content, bytes) else content), digest)


def _verify_engagement(pk: int) -> Verdict:
    return verify(Engagement.objects.get(pk=pk).proof_data)


def verify_page(request: HttpRequest) -> HttpResponse:
    form = VerifyForm(request.POST, request.FILES) if request.method == "POST" else VerifyForm()
    try:
        context = {"form": form, "verdict": form.verdict()}
    except lanes.Busy as busy:
        form.add_error(None, busy.message)
        page = render(request, "battles/verify.html", {"form": form}, status=busy.status)
        return with_retry_after(page, busy)
    return render(request, "battles/verify.html", context, status=400 if form.errors else 200)


def check_topic(request: HttpRequest, pk: int) -> HttpResponse:
    topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
    try:
        engagement = proven_engagement(topic, id_from(request.GET.get("engagement", "")))
        verdict = lanes.CHECKS.run(partial(_verify_engagement, engagement.pk))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    return render(
        request,
        "battles/verify.html",
        {"form": VerifyForm(), "verdict": verdict, "battle": engagement},
    )


def revision(request: HttpRequest, pk: int) -> HttpResponse:
    old = get_object_or_404(
        Revision, of_a_visible_topic(Viewer.of(request), "engagement__topic"), pk=pk
    )
    log = Log(old.turns, id_from(request.GET.get("turn", "")))
    context = {"old": old, "battle": old.engagement, "log": log}
    return render(request, "battles/revision.html", context)


def dice(request: HttpRequest) -> HttpResponse:
    context = {"dice": cache.get_or_set("fairness", fairness, 60), "counted_turns": COUNTED_TURNS}
    return render(request, "battles/fairness.html", context)
