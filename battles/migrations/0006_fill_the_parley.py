"""Renders what was said, and names the Houses of the terms that were offered."""

from typing import Any

from django.db import migrations

from warroom.core.prose import render_or_quote


def render_words(apps: Any, schema_editor: Any) -> None:
    for model, column in (("Post", "body"), ("Offer", "text")):
        rows = apps.get_model("battles", model).objects
        for pk, words in list(rows.exclude(**{column: ""}).values_list("pk", column)):
            rows.filter(pk=pk).update(html=render_or_quote(words))


def name_houses(apps: Any, schema_editor: Any) -> None:
    """A payer is the House that the offer's words name. It has agreed if its holder offered."""
    houses = list(apps.get_model("ledgers", "House").objects.all())
    names = [(name, it) for it in houses for name in it.former_names]
    by_name = dict([*names, *((it.name, it) for it in houses)])
    for offer in list(apps.get_model("battles", "Offer").objects.exclude(outcome="")):
        for party in offer.topic.parties.all():
            house = _payer(offer, party.side, by_name) or party.house
            setattr(offer, f"{party.side}_house", house)
            if party.side == offer.side and offer.side in offer.promises_data and offer.actor:
                if offer.actor.is_staff or house.holders.filter(pk=offer.actor_id).exists():
                    offer.agreed_by = {offer.side: offer.actor_name}
        offer.save()


def _payer(offer: Any, side: str, by_name: dict[str, Any]) -> Any:
    if side not in offer.promises_data:
        return None
    text = offer.promises_text
    comes_first = side == offer.side or offer.side not in offer.promises_data
    for name, house in by_name.items():
        words = f"{name} hands over "
        if text.startswith(words) if comes_first else f". {words}" in text:
            return house
    return None


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_parley_houses_and_html")]

    operations = [
        migrations.RunPython(render_words, migrations.RunPython.noop),
        migrations.RunPython(name_houses, migrations.RunPython.noop),
    ]
