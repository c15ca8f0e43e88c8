"""A proof holds every turn, so reading it once for each turn would cost the square of a battle."""

import pytest
from django.db.models import JSONField

from battles.models import Engagement


@pytest.fixture
def proofs_read(monkeypatch, browse):
    def counted_in(url):
        reads, read = [], JSONField.from_db_value

        def counting(field, value, *more):
            reads.extend([field] * (field.name == "proof_data" and value is not None))
            return read(field, value, *more)

        with monkeypatch.context() as patch:
            patch.setattr(JSONField, "from_db_value", counting)
            response = browse().get(url)
            assert response.status_code == 200
            assert response.getvalue()
        return len(reads)

    return counted_in


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_log_reads_no_proof(cast, proofs_read, suffix):
    cast.play_out(battle := cast.confirm(cast.battle()))
    assert Engagement.objects.get().turns.count() > 2
    assert proofs_read(f"/topics/{battle.topic_id}/log.{suffix}") == 0


@pytest.mark.parametrize("query", ["", "&engagement=1", "&turn=2"])
def test_a_post_reads_the_proof_once(cast, proofs_read, query):
    cast.play_out(battle := cast.confirm(cast.battle()))
    assert proofs_read(f"/api/v1/topics/{battle.topic_id}/post/?style=plain{query}") == 1


@pytest.mark.parametrize(
    ("url", "reads"), [("/api/v1/topics/{}/turns/", 0), ("/topics/{}/", 2)], ids=["turns", "page"]
)
def test_no_list_reads_the_proof_for_each_row(cast, proofs_read, url, reads):
    cast.play_out(battle := cast.confirm(cast.battle()))
    battle.topic.events.update(engagement=battle)
    assert proofs_read(url.format(battle.topic_id)) <= reads
