from django.http import Http404, HttpRequest

from battles.games.base import HostedGame


def is_unchanged(request: HttpRequest, model: type[HostedGame], pk: int) -> bool:
    """Since the revision that the reader's page was drawn at. It costs one query."""
    revision = model._default_manager.filter(pk=pk).values_list("revision", flat=True).first()
    if revision is None:
        raise Http404
    return str(revision) == request.GET.get("revision")
