"""What the pages and the API each add to running an action."""

import hashlib
import json

from tests.cast import Api
from warroom.world.models import Receipt, World


def test_the_api_turns_an_outsider_away_before_it_parses_the_body(cast):
    assert Api(cast.reader).post("world/name/", "{").json()["code"] == "forbidden"
    assert Api(cast.staff).post("world/name/", "{").json()["code"] == "parse_error"


def test_a_write_that_the_first_release_answered_is_not_done_again(cast):
    def digest(value):
        return hashlib.sha256(json.dumps(value).encode()).hexdigest()

    body, answer = '{"name": "Westeros"}', {"message": "Then", "url": "/", "id": None}
    sent = digest(["/api/v1/world/name/", body.encode().hex()])
    Receipt.objects.create(member=cast.staff, key=digest("a"), request_digest=sent, answer=answer)
    again = Api(cast.staff).post("world/name/", body, headers={"Idempotency-Key": "a"})
    assert (again.json(), World.load().name) == (answer, "Warroom")
