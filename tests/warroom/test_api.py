import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from ledgers.models import Entry
from ledgers.services import adjustments
from tests.cast import Api, ledger


def test_a_ledger(cast):
    army = cast.army(cast.stark, 9_000, goods={"scorpions": 1})
    cast.dragon("Ash", army)
    stark = Api().read("ledgers/stark/")
    assert stark in Api().read("ledgers/?region=north&search=st")["results"]
    assert (stark["men"], stark["scorpions"], stark["homeland"]) == (40_000, 4, 4)
    assert [(it["name"], it["siege_level"], it["garrison"]) for it in stark["castles"]] == [
        ("Winterfell", 3, 31_000)
    ]
    assert [(it["place"], it["men"]) for it in stark["forces"]] == [("Ford", 9_000)]
    assert [it["name"] for it in stark["dragons"]] == ["Ash"]


@pytest.mark.parametrize("path", ["ledgers/", "ledgers/stark/"])
def test_a_ledger_gets_304_until_it_changes(cast, path):
    api = Api()
    unchanged = {"headers": {"If-None-Match": api.get(path)["ETag"]}}
    cast.place("Elsewhere")
    assert api.get(path, **unchanged).status_code == 304
    adjustments.adjust(force=cast.garrison(cast.stark), resource="gold", change=1, **cast.by_staff)
    assert api.get(path, **unchanged).status_code == 200


@pytest.mark.postgresql
def test_the_journal_pages_in_order_and_filters(cast):
    api, seen, url = Api(), [], "/api/v1/journal/?page_size=4"
    while url:
        page = api.client.get(url).json()
        seen += [entry["seq"] for entry in page["results"]]
        url = page["next"]
    assert seen == list(range(1, Entry.objects.count() + 1))
    cast.ask(cast.stark, 70)
    moved = api.read(f"journal/?house=stark&resource=men&cause=movement&after={seen[-1]}")
    assert [entry["change"] for entry in moved["results"]] == [-70, 70]


@pytest.mark.slow
def test_a_battle_from_movement_to_settlement(cast):
    staff, ned = Api(cast.staff), Api(cast.ned)
    march = f"forces/{cast.garrison(cast.stark).pk}/move/"
    movement = ned.do(march, destination=cast.ford.pk, men="8k", goods={"scorpions": 1})["id"]
    staff.do(f"movements/{movement}/accept/", days=0)
    wolves = Api().read("movements/?house=stark&state=arrived")["results"][0]["force"]
    lions = cast.army(cast.lannister, 9_000).pk
    topic = staff.do("topics/", place=cast.ford.pk, attackers=[lions], defenders=[wolves])
    assert (topic["kind"], topic["state"]) == ("field", "tally")

    battle = f"topics/{topic['id']}/engagements/1"
    assert ned.post(f"{battle}/confirm/", {}).json()["errors"].keys() == {"version"}
    ned.do(f"{battle}/confirm/", version=1, phrase="ice")
    staff.do(f"{battle}/confirm/", version=1, side="attacker")
    staff.do(f"{battle}/play/", turn=1, to_the_end=True)

    assert Api().read("topics/?state=finished&house=stark")["results"][0]["id"] == topic["id"]
    last = Api().read(f"topics/{topic['id']}/turns/")["results"][-1]
    assert ledger(cast.stark)["men"] == 32_000 + last["standing"]["defender"]
    assert len(last["dice"]) % 6 == 0


def test_permission_is_checked_before_the_body(cast):
    assert Api().post("topics/", "{not json").status_code == 401
    assert Api(cast.ned).post("topics/", "{not json").status_code == 403
    assert Api(cast.staff).post("topics/", "{not json").json()["code"] == "parse_error"


@pytest.mark.parametrize(
    "body",
    [
        [1],
        {"plaice": 1},
        {"place": {}},
        {"attackers": 3},
        {"place": 10**30},
        {"attackers": [10**30]},
        {"title": "\ud800"},
    ],
)
def test_errors_have_one_shape(cast, body):
    response = Api(cast.staff).post("topics/", body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert response.json().keys() == {"code", "message", "errors"}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("ledgers/nobody/", 404),
        ("nothing/", 404),
        ("topics/9/turns/", 404),
        ("journal/?after=x", 400),
        (f"movements/?destination={10**20}", 400),
        ("journal/?cursor=cD14", 404),
    ],
)
def test_reads_fail_in_the_same_shape(db, path, status):
    response = Api().get(path)
    assert (response.status_code, set(response.json())) == (status, {"code", "message", "errors"})


def test_a_retried_write_is_done_once(cast):
    staff, path = Api(cast.staff), f"forces/{cast.garrison(cast.stark).pk}/adjust/"
    body, key = {"resource": "men", "change": 5, "reason": "Levy"}, {"Idempotency-Key": "abc"}
    first, again = (staff.post(path, body, headers=key) for _ in range(2))
    assert (first.json(), ledger(cast.stark)["men"]) == (again.json(), 40_005)
    assert staff.post(path, body | {"change": 6}, headers=key).json()["code"] == "key_reused"


@pytest.mark.slow
def test_the_schema_is_valid_and_was_drawn_without_warnings(db):
    schema = Api().read("schema/")
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert {"get", "post"} == schema["paths"]["/api/v1/topics/"].keys()
