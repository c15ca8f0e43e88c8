"""A House's card, which is low enough for a signature."""

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from battles.cards.lettering import in_brief
from battles.selectors.topics import open_topics
from ledgers.access import sees_ledger
from ledgers.models import House
from ledgers.selectors.ledgers import ledgers_of
from warroom.accounts.viewer import Viewer
from warroom.core.words import mid_sentence, noun_for
from warroom.world.models import World


def house_card(slug: str) -> str:
    house = get_object_or_404(House.objects.select_related("region", "seat"), slug=slug)
    if not sees_ledger(Viewer(), house):
        return render_to_string("cards/hidden_house.svg", {"house": house})
    land = f"Of {mid_sentence(house.region.name)}" if house.region else "Landless"
    figures = _figures(house)
    context = {
        "house": house,
        "about": f"{land} · seat at {mid_sentence(house.seat.name)}" if house.seat else land,
        "figures": figures,
        "column": 536 // max(len(figures), 3),
        "news": _news(house),
    }
    return render_to_string("cards/house.svg", context)


def _figures(house: House) -> list[tuple[str, str]]:
    (ledger,) = ledgers_of([house])
    always = {"men": ledger["men"], "castles": len(ledger["castles"])}
    if_any = {"ships": ledger["ships"], "dragons": len(ledger["dragons"])}
    figures = always | {name: it for name, it in if_any.items() if it}
    return [
        (f"{it:,}" if it < 1_000_000 else in_brief(it), noun_for(name, it))
        for name, it in figures.items()
    ]


def _news(house: House) -> str:
    if house.is_extinct:
        return "This House is extinct."
    own = open_topics(Viewer()).filter(
        participants__force__house=house, participants__has_left=False
    )
    titles = list(dict(own.prefetch_related(None).values_list("pk", "title")).values())
    if len(titles) > 1:
        return f"In {len(titles)} fights, the latest: {titles[-1]}"
    return f"Now fighting: {titles[0]}" if titles else World.objects.values_list("name").get()[0]
