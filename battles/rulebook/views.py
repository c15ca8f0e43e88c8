from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from battles.rulebook.actions.loading import LoadHouseRules
from battles.rulebook.files import as_file, require_small
from battles.rulebook.realm import Realm
from warroom.accounts.viewer import require_staff, signed_in
from warroom.core.errors import Refusal
from warroom.core.files import decode
from warroom.core.own_bonuses import MAX_BONUSES
from warroom.web.errors import refusal_page, with_retry_after
from warroom.world.models import World


@login_required
def bonuses(request: HttpRequest) -> HttpResponse:
    try:
        require_staff(signed_in(request))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    realm = Realm.load()
    rows = [(it, it.sentence(realm.goods), realm.lacks(it)) for it in World.load().rulings.bonuses]
    return render(request, "rulebook/bonuses.html", {"rows": rows, "most": MAX_BONUSES})


def download(request: HttpRequest) -> HttpResponse:
    world = World.load()
    return JsonResponse(
        as_file(world.all_rulings, world.name),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, "house-rules.json")},
    )


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    """Previews a file as if its text had been pasted. It writes nothing, so it takes no lock."""
    try:
        form = LoadHouseRules(signed_in(request), {}, {})
    except Refusal as refusal:
        return refusal_page(request, refusal)
    if request.method != "POST":
        return redirect(form.url_name())
    try:
        text = _text_of_upload(request)
    except Refusal as refusal:
        context = {"form": form, "upload_error": refusal.message}
        return render(request, form.template, context, status=400)
    try:
        preview = form.submit({"file": text, "preview": "true"}).preview
    except Refusal as refusal:
        status = refusal.status if refusal.retry_after else 400
        page = render(request, form.template, {"form": form}, status=status)
        return with_retry_after(page, refusal)
    return render(request, form.template, {"form": form, "preview": preview})


def _text_of_upload(request: HttpRequest) -> str:
    if not (files := request.FILES.getlist("upload")):
        raise Refusal("invalid", "Choose a file first.")
    require_small(files[0].size or 0)
    if not (text := decode(files[0].read()).strip()):
        raise Refusal("invalid", "That file is empty.")
    return text
