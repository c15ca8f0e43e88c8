"""Posts, offers and deals from before their words were rendered and their Houses named."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps

from battles.models import Offer, Remark
from battles.services import parley, sieges
from ledgers.bundles import Bundle
from ledgers.models import Deal
from ledgers.services import deals
from tests.battles.test_parley_posts import WIDE_TABLE
from tests.battles.test_terms import coins, gold, led_by_the_reader, offer
from tests.cast import fresh, refused


def as_named_then(app, model):
    return Remark if model == "Post" else apps.get_model(app, model)


def migrate():
    """Empties the new columns, and has the migrations fill them."""
    Offer.objects.update(attacker_house=None, defender_house=None, agreed_by={}, html="")
    Remark.objects.update(html="")
    Deal.objects.update(html="")
    for app, name in (("ledgers", "deal_html"), ("battles", "fill_the_parley")):
        (path,) = Path(apps.get_app_config(app).path).glob(f"migrations/*_{name}.py")
        for step in import_module(f"{app}.migrations.{path.stem}").Migration.operations:
            if hasattr(step, "code"):
                step.code(SimpleNamespace(get_model=as_named_then), None)


def test_old_words_are_rendered_and_a_huge_table_is_kept_as_it_was_typed(cast):
    topic = cast.battle().topic
    post, huge = (topic.posts.create(body=it) for it in ("*Yield*", f"<b>\n\n{WIDE_TABLE}"))
    terms = offer(cast.ned, topic, "defender", text="*Yield*")
    gift = {"gives": coins(1), "asks": Bundle(), "text": "*Yield*"}
    deal = deals.propose_deal(actor=cast.ned, house=cast.stark, partner=cast.tully, **gift)
    migrate()
    assert {fresh(it).html for it in (post, terms, deal)} == {"<p><em>Yield</em></p>\n"}
    assert fresh(huge).html == f"<p>&lt;b&gt;\n\n{WIDE_TABLE}</p>"


def test_an_old_offer_binds_the_house_that_it_named(cast):
    topic = cast.siege()
    terms = offer(cast.ned, topic, "defender", "goes_on", gives=coins(1), asks=coins(300))
    trouts = cast.army(cast.tully, 20_000, topic.place)
    sieges.change_besiegers(topic=topic, join=[trouts], leave=[], **cast.by_staff)
    migrate()
    parley.accept_offer(actor=cast.tywin, offer=fresh(terms))
    assert gold(cast.stark, cast.lannister, cast.tully) == [799, 201, 500]


def test_what_a_borrower_offered_waits_for_the_holders_word(cast):
    terms = offer(cast.staff, led_by_the_reader(cast, "borrower"), "defender", gives=coins(300))
    Offer.objects.update(actor=cast.reader, actor_name="reader")
    migrate()
    with refused("not_agreed", "A holder of Stark"):
        parley.accept_offer(actor=cast.tywin, offer=fresh(terms))
    parley.agree_to_terms(actor=cast.ned, offer=fresh(terms))
    parley.accept_offer(actor=cast.tywin, offer=fresh(terms))
    assert gold(cast.stark, cast.lannister) == [200, 800]
