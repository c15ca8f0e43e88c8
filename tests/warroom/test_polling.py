import pytest
from django.urls import resolve

from battles.models import Topic
from tests.cast import fresh


@pytest.mark.parametrize("kind", ["topics", "tavern/tables", "beer-cart/games"])
@pytest.mark.parametrize("pk", [7, 10**30])
def test_a_poll_of_nothing_is_not_found(db, client, kind, pk):
    address = f"/{kind}/{pk}/live/"
    assert resolve(address).url_name.endswith("-live")
    assert client.get(address).status_code == 404


def test_a_hidden_topic_tells_an_outsider_not_even_that_it_has_no_news(cast, browse):
    topic = fresh(cast.battle().topic)
    Topic.objects.update(is_hidden=True)

    def answers(member):
        polls = (f"/topics/{topic.pk}/live/?revision={it}" for it in (topic.revision, 0))
        return [browse(member).get(it).status_code for it in polls]

    assert (answers(cast.ned), answers(cast.reader)) == ([204, 200], [404, 404])
