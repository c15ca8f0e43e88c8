import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.rulebook.files import FORMAT
from tests.battles.rulebook.steps import FORD, KNIGHTS, bonuses_in_force, good, saving_form
from tests.cast import Api
from warroom.core.house_rules import HouseRules
from warroom.world.models import World


def file_of(**rules):
    return {"format": FORMAT, "version": 1, "rules": rules}


def upload(client, content):
    return client.post("/rules/upload/", {"upload": SimpleUploadedFile("rules.json", content)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rules_that_are_downloaded_load_again(cast, browse, encoding):
    cast.rule(bonuses=[FORD | {"name": "Gué"}, KNIGHTS], tilts=3, desertion_percent=5)
    staff, rules = browse(cast.staff), World.load().house_rules
    download = browse().get("/rules/file/")
    assert download.json()["rules"].keys() == HouseRules.model_fields.keys()
    assert download.json() == Api().read("rules/file/")
    Api(cast.staff).do("rules/load/", shipped="guide", reason="Afresh")
    page = upload(staff, download.text.replace("\n", "\r\n").encode(encoding))
    assert World.load().house_rules == {}
    staff.post("/rules/load/", saving_form(page))
    assert World.load().house_rules == rules


def test_rules_by_morale_come_with_the_site(cast, browse):
    staff = browse(cast.staff)
    page = staff.post("/rules/load/", {"shipped": "morale", "preview": "true"})
    staff.post("/rules/load/", saving_form(page))
    assert World.load().house_rules == {"battle_system": "morale"}


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (file_of(die_face=6), "rules.die_face: Unknown key; did you mean die_faces?"),
        (file_of(unit_percent=0), "rules.unit_percent: Every fight must end"),
        (file_of(loser_percent=0), "rules.loser_percent: Every fight must end"),
        (file_of(ties="coin"), "rules.ties: "),
        (file_of(die_faces=True), "rules.die_faces: "),
        (file_of(bonuses=[FORD, FORD | {"when": {"grund": 1}}]), "rules.bonuses[1].when.grund: "),
        (file_of() | {"version": 2}, "version: This site reads version 1"),
        (file_of() | {"version": "1"}, "version: Input should be a valid integer"),
        (file_of() | {"author": "Me"}, "author: Unknown key"),
        (file_of() | {"about": "x" * 200_000}, "200 kB"),
        ([1], "not a file of house rules"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_file_is_refused_at_its_place(cast, file, words):
    answer = Api(cast.staff).post("rules/load/", {"file": file, "reason": "Theirs"})
    assert words in answer.json()["errors"]["file"][0]
    assert World.load().house_rules == {}


@pytest.mark.parametrize(
    ("content", "words"),
    [(b" ", "is empty"), (b'{\n"format" 1}', "line 2"), (b" " * 200_001, "kB")],
    ids=["empty", "broken", "large"],
)
def test_a_bad_upload_says_why(cast, browse, content, words):
    page = upload(browse(cast.staff), content)
    assert page.status_code == 400
    assert words in page.text


def test_the_preview_names_what_this_realm_lacks(cast, browse):
    theirs = {"name": "Fire", "points": 1, "when": {"house": "Frey", "ground": "bog"}}
    file = file_of(bonuses=[theirs | {"per": {"good": "Wildfire Jars", "count": 1}}])
    assert upload(browse(cast.staff), json.dumps(file).encode()).context["preview"]["warnings"] == [
        "“Fire” cannot count yet: this realm has no good called wildfire jars.",
        "“Fire” cannot count yet: no place has the ground bog.",
        "“Fire” cannot count yet: this realm has no House called Frey.",
    ]
    Api(cast.staff).do("rules/load/", file=file, reason="Theirs")
    assert bonuses_in_force()[0]["per"]["good"] == good(cast, "Wildfire jars").slug
