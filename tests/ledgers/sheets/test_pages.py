import csv
import io

from openpyxl import load_workbook

from battles.models import Topic
from ledgers.models import House, Movement
from ledgers.services.realm import save_house
from ledgers.sheets.columns import KINDS


def table(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_staff_paste_map_and_save(cast, browse):
    staff, url = browse(cast.staff), "/sheets/import/"
    assert [browse(it).post(url).status_code for it in (None, cast.ned)] == [302, 403]
    page = staff.post(url, {"cells": "Clan\tSwords\nReed\t1,200"})
    assert "No column is headed House" in page.text
    sent = {"held": page.context["held"], "kind": "houses", "mapped_as": "houses", "reason": "New"}
    sent |= {"Column A": "house", "Column B": "men", "save": ""}
    page = staff.post(url, sent)
    assert "men 0 → 1,200" in page.text
    assert not House.objects.filter(name="Reed").exists()
    assert staff.post(url, sent | {"seen": page.context["outcome"].digest}).status_code == 302
    assert House.objects.get(name="Reed").forces.get().men == 1_200
    assert "has run out" in staff.post(url, sent | {"held": "old"}).text


def test_a_refused_import_keeps_its_sheet_and_a_second_press_says_so(cast, browse, monkeypatch):
    staff, url = browse(cast.staff), "/sheets/import/"
    page = staff.post(url, {"cells": "House,Men,Castle\nZed,300,Zedhold"})
    sent = {"held": page.context["held"], "seen": page.context["outcome"].digest}
    sent |= {"kind": "houses", "reason": "New", "save": ""}
    with monkeypatch.context() as busy:
        busy.setattr("ledgers.sheets.pending.Pending.is_outdated", lambda _: True)
        page = staff.post(url, sent)
    assert "The sheet was not imported. What it would change" in page.text
    assert page.context["held"] == sent["held"]
    assert staff.post(url, sent).status_code == 302
    assert "is in the ledgers already" in staff.post(url, sent).text


def test_a_name_stays_text(cast, browse):
    save_house(house=cast.tully, name="=1+1", **cast.by_staff)
    assert table(browse().get("/sheets/houses.csv"))[0]["House"] == "'=1+1"
    cell = load_workbook(io.BytesIO(browse().get("/sheets/houses.xlsx").getvalue())).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_what_is_hidden_is_in_no_download(cast, browse):
    cast.character("Robb", cast.stark)
    cast.army(cast.stark, 10)
    House.objects.filter(name="Stark").update(is_hidden=True)
    for kind in (*KINDS, "journal"):
        for member, sees in ((None, False), (cast.tywin, False), (cast.ned, True)):
            rows = table(browse(member).get(f"/sheets/{kind}.csv"))
            assert any(it["House"] == "Stark" for it in rows) == sees
        assert browse().get(f"/sheets/{kind}.xlsx?house=stark").status_code == 404


def test_a_topics_log(cast, browse):
    battle = cast.confirm(cast.battle())
    cast.play_out(battle)
    url = f"/topics/{battle.topic_id}/log"
    turns = [it for it in table(browse().get(f"{url}.csv")) if it["Turn"]]
    lost = sum(int(it["Defender losses"]) for it in turns)
    assert int(turns[-1]["Defender standing"]) == 8_000 - lost
    Topic.objects.update(is_hidden=True)
    assert [browse(it).get(f"{url}.xlsx").status_code for it in (None, cast.ned)] == [404, 200]


def test_a_movement_shows_how_it_read_a_list_before_it_is_asked_for(cast, browse):
    ned, url = browse(cast.ned), f"/forces/{cast.garrison(cast.stark).pk}/move/"
    sent = {"destination": cast.ford.pk, "troops": "4,500 Stark\nUmber - 3k men\n2 scorpions"}
    page = ned.post(url, sent)
    assert "reads as 7,500 men and 2 scorpions" in page.text
    assert "moves its own men" in ned.post(url, sent | {"troops": "5 Tully"}).text
    assert not Movement.objects.exists()
    ned.post(url, sent | {"troops_seen": page.context["preview"]["seen"]})
    assert Movement.objects.get().force.amounts == {"men": 7_500, "scorpions": 2}


def test_the_sandbox_takes_a_list(cast, browse):
    query = {"attacker-troops": "450 Stark\r\nUmber - 1k men", "defender-men": "900"}
    page = browse().get("/sandbox/", query, follow=True)
    assert "Umber: 1,000 men" in page.text
    assert page.context["setup"].position.tally.attacker.men == 1_450
