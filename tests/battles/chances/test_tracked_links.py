"""Forums and chat programs add parameters of their own to a link."""


def test_the_empty_sandbox_ignores_a_strangers_parameter(browse):
    page = browse().get("/sandbox/?utm_source=forum&fbclid=1")
    assert page.status_code == 200
    assert 'value="10,000"' in page.text


def test_a_shared_battle_drops_it(browse):
    battle = "/sandbox/?attacker-men=900&defender-men=800"
    assert browse().get(f"{battle}&utm_source=forum").url == battle


def test_it_hides_no_bad_value(browse):
    assert browse().get("/sandbox/?utm_source=forum&attacker-men=many").status_code == 400
