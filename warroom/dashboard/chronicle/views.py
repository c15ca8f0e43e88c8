from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from battles.posts.styles import STYLES
from battles.reports.forum import site_of, written_for_forum
from warroom.core.errors import Refusal
from warroom.dashboard.chronicle.spans import Span
from warroom.dashboard.chronicle.telling import chronicle_of, post_of
from warroom.notices.models import Forum
from warroom.world.models import World


def _day_field(label: str) -> forms.DateField:
    widget: Any = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    widget.is_expected = True
    errors = {"invalid": "Give a real date, like 2026-12-31."}
    return forms.DateField(label=label, required=False, widget=widget, error_messages=errors)


class SpanForm(forms.Form):
    since = _day_field("First day")
    until = _day_field("Last day")

    def span_in(self, world: World) -> Span | None:
        """None if it is refused, and the form then says why."""
        try:
            return Span.asked(world, **self.cleaned_data) if self.is_valid() else None
        except Refusal as refusal:
            self.add_error(refusal.field, refusal.message)
            return None


def chronicle(request: HttpRequest) -> HttpResponse:
    # A link in a post names both days at once, since its "&" would be escaped.
    since, _, until = request.GET.get("days", "").partition("/")
    form = SpanForm({"since": since, "until": until} | request.GET.dict())
    if not (span := form.span_in(World.load())):
        return _refused(request, form)
    form = SpanForm(initial={"since": span.since, "until": span.until})
    context = {"form": form, "span": span, "chronicle": chronicle_of(span)}
    return render(request, "chronicle/chronicle.html", context)


def post(request: HttpRequest) -> HttpResponse:
    form, world, style = SpanForm(request.GET), World.load(), request.GET.get("style", "")
    if not (span := form.span_in(world)):
        return _refused(request, form)
    style = style if style in STYLES else Forum.load().style
    parts = parts_for(request, world, span, style)
    context = {"span": span, "parts": parts, "style": style, "styles": STYLES}
    return render(request, "chronicle/post.html", context)


def parts_for(request: HttpRequest, world: World, span: Span, style: str) -> list[str]:
    url = site_of(request) + f"{reverse('chronicle')}?days={span.since}/{span.until}"
    return written_for_forum(post_of(chronicle_of(span), world.name, url), style)


def _refused(request: HttpRequest, form: SpanForm) -> HttpResponse:
    return render(request, "chronicle/chronicle.html", {"form": form}, status=400)
