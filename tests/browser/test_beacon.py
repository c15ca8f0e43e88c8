"""A real server, its beat and a stand-in relay."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.beacon.relay import Relay
from tests.browser.crawl import Reader
from tests.browser.steps import press, sees, unfold
from tests.commands import ROOT, serving, warroom

pytestmark = pytest.mark.browser


@pytest.fixture
def site(demo_folder):
    program = [sys.executable, "-m", "tests.beacon.site"]
    with Relay("forges").running() as liar, Relay().running() as honest:
        on = {"WARROOM_BEACON_URL": f"{liar.url}, {honest.url}/"}
        with serving("--demo", folder=demo_folder, program=program, cwd=ROOT, **on) as server:
            yield server


def test_a_roll_waits_for_the_beacon_and_falls_by_itself(visit, tmp_path):
    page = visit("stark")
    page.goto("/rolls/")
    page.get_by_label("What to roll").fill("3d6 Scouting")
    press(page, "Roll the dice")
    sees(page, "Waiting for the beacon")
    expect(page.locator(".roll-card .die")).to_have_count(3)
    unfold(page, "Fair dice")
    sees(page, "nobody could choose these dice")
    proof = page.request.get(page.get_by_text("Download the proof").get_attribute("href")).json()
    press(page, "Check every die")
    sees(page, "Its signature is genuine")

    # The site as it ships knows only drand's own key.
    (tmp_path / "proof.json").write_text(json.dumps(proof))
    done = warroom("verify", tmp_path / "proof.json", folder=tmp_path)
    assert done.returncode == 1
    assert "never gave that signature" in done.stderr


def test_a_sealed_plot_offers_its_roll_once_the_round_has_come(visit):
    plotter, staff = visit("stark"), visit("staff")
    plot = Reader(plotter).send("/plots/new/", title="Nightshade", body="Poison the wine.")
    step = {"title": "Pour it", "roll": "d20", "outcomes": "20 It works"}
    Reader(staff).send(f"{plot}steps/new/", **step)
    Reader(staff).send(f"{plot}seal/", phrase="ice")
    staff.goto(plot)
    expect(staff.locator("#now").get_by_role("button", name="Roll")).to_be_enabled()
    expect(staff.locator("#now")).not_to_contain_text("Waiting for the beacon")
