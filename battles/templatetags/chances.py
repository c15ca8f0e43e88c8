from copy import copy

from django import template
from django.http import QueryDict
from django.template import RequestContext
from django.urls import resolve
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def chances_at(context: RequestContext, url: str) -> str:
    """What an onlooker's page would go on to fetch. Nothing, if that is not ready."""
    request, route = copy(context.request), resolve(url)
    request.GET = QueryDict("onlooker")
    drawn = route.func(request, **route.kwargs)
    return "" if "Retry-After" in drawn else mark_safe(drawn.text)
