"""Forums and chat programs add parameters of their own to a link."""

import pytest

from tests.warroom.permissions import table, world


def test_the_empty_sandbox_ignores_a_strangers_parameter(browse):
    page = browse().get("/sandbox/?utm_source=forum&fbclid=1")
    assert page.status_code == 200
    assert 'value="10,000"' in page.text


def test_a_shared_battle_drops_it(browse):
    battle = "/sandbox/?attacker-men=900&defender-men=800"
    assert browse().get(f"{battle}&utm_source=forum").url == battle


def test_it_hides_no_bad_value(browse):
    assert browse().get("/sandbox/?utm_source=forum&attacker-men=many").status_code == 400


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_no_page_or_route_refuses_it(cast, browse):
    _, ids = world.build(cast)
    staff = browse(cast.staff)
    addresses = {row.address.format(**ids) for row in table.rows() if row.method == "GET"}
    plain = {url + "?&"["?" in url] + "utm_source=forum": url for url in addresses}
    refused = [url for url in plain if staff.get(url).status_code == 400]
    assert [url for url in refused if staff.get(plain[url]).status_code != 400] == []
