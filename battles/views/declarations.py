from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.access import visible_declarations
from battles.models import Declaration
from battles.options.declarations import declaration_options
from battles.selectors.contacts import contact_places, contacts_at, own_first
from battles.selectors.declarations import Draft, listed_declarations, shown_sides
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def contacts(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    # Finding them means reading every force, so it is done once.
    ids = list(own_first(viewer).values_list("pk", flat=True))
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    places = contact_places(viewer, list(page)).in_bulk()
    shown = [places[pk] for pk in page if pk in places]
    context = {"page": page, "contacts": contacts_at(viewer, shown)}
    return render(request, "declarations/contacts.html", context)


def declarations(request: HttpRequest) -> HttpResponse:
    page = page_of(listed_declarations(Viewer.of(request)), request)
    context = {"page": page, "drafts": [Draft(it) for it in page.rows]}
    return render(request, "declarations/declarations.html", context)


def declaration(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(visible_declarations(Viewer.of(request)), pk=pk)
    return declaration_page(request, found)


def declaration_page(request: HttpRequest, row: Declaration, status: int = 200) -> HttpResponse:
    viewer = Viewer.of(request)
    draft = Draft(listed_declarations(viewer).get(pk=row.pk))
    context = {
        "declaration": draft.declaration,
        "draft": draft,
        "sides": shown_sides(viewer, draft),
        "options": declaration_options(viewer, draft),
    }
    return render(request, "declarations/declaration.html", context, status=status)
