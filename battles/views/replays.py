"""A battle that is over, told again a turn at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.access import of_a_visible_topic
from battles.kinds.table import kinds_with_turns
from battles.models import Engagement
from battles.rules.variants import VARIANTS
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from


@never_cache
def replay(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    battles = Engagement.objects.filter(
        of_a_visible_topic(Viewer.of(request)), kind__in=kinds_with_turns()
    )
    battle = get_object_or_404(
        battles.select_related("topic").defer("proof_data"), topic__pk=pk, number=number
    )
    last = battle.next_turn - 1
    asked = min(id_from(request.GET.get("turn", "")) or 1, last)
    turn = get_object_or_404(battle.turns.select_related("tally_version"), number=asked)
    drawn = turn.tally_version
    begun = battle.tallies.filter(first_turn=asked).exclude(change="")
    context = {
        "battle": battle,
        "turn": turn,
        "record": turn.record,
        "last": last,
        "is_playing": "play" in request.GET and asked < last,
        "at_start": battle.rules.start(drawn.tally).standing,
        "troops": VARIANTS[drawn.tally.kind].troops,
        "change": "; ".join(begun.values_list("change", flat=True)),
    }
    return render(request, "battles/replay.html", context)
