from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from warroom.pictures.models import Part


@require_safe
def picture(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """Open to all who have the address, which only a page that may show the picture gives out."""
    part = get_object_or_404(Part, picture=digest, name=name)
    for_good = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(bytes(part.content), content_type="image/webp", headers=for_good)
