"""States that the demo lacks, made through the site's own forms."""

import re

from tests.browser.crawl import Reader


def set_scenes(**pages):
    """Returns the addresses of what it made, for the crawl to start from."""
    staff, stark, lannister, reader = (
        Reader(pages[name]) for name in ("staff", "stark", "lannister", "reader")
    )
    reader.send("/houses/tully/ask/", note="I was born on the river")
    stark.send("/characters/new/", name="Jory Cassel")
    stark.send("/topics/3/engagements/1/dispute/", side="attacker", note="Count again")
    lannister.send("/topics/3/terms/new/", side="defender", outcome="attacker_retreats")
    correct = "/topics/4/engagements/1/correct/"
    wind = {"bonus_side": "attacker", "bonus_name": "Wind", "bonus_amount": 100, "reason": "Missed"}
    _, preview = staff.try_to_send(correct, **wind)
    staff.send(correct, commit=re.search(rb'name="commit" value="([^"]+)"', preview)[1], **wind)
    muster = "/houses/stark/muster/"
    castle = re.search(r'<option value="(\d+)"[^>]*>Winterfell', stark.read(muster))[1]
    deal = {"partner": "stark", "give_goods.gold": 5}
    cup = reader.send("/tavern/tournaments/new/", name="The Spring Tankard", kind="knock_out")
    stark.send(f"{cup}enter/")

    mid_game = stark.send("/tavern/computer/")
    stark.send(f"{mid_game}meal/")
    stark.send(f"{mid_game}whisper/", split="20-40-40", preview="")
    elsewhere = staff.send("/tavern/judge/", first="Thrain", second="Elfwine")
    staff.send(f"{elsewhere}splits/", first="0-46-54", second="20-40-40", preview="")
    staff.send(f"{elsewhere}rolls/", first=95, second=12)
    tribute = {"give_payment_good": "gold", "give_payment_amount": 5, "give_payment_days": 9}
    paid = lannister.send("/houses/lannister/deals/new/?partner=stark", partner="stark", **tribute)
    stark.send(f"{paid}accept/")
    staff.send("/columns/new/", of="houses", name="Words", visibility="public")
    staff.send("/invitations/new/", house="frey")
    gift = {"resource": "gold", "change": 5, "which": "all", "reason": "A good harvest"}
    _, preview = staff.try_to_send("/batches/new/", **gift)
    staff.send("/batches/new/", seen=re.search(rb'name="seen" value="(\w+)"', preview)[1], **gift)
    return [
        "/houses/stark/sigil/remove/",
        paid,
        cup,
        mid_game,
        elsewhere,
        stark.send(muster, castle=castle, men=100),
        lannister.send("/houses/lannister/deals/new/?partner=stark", **deal),
        lannister.send("/tavern/challenge/", opponent="stark", judicator="staff"),
        lannister.send("/beer-cart/new/", opponent="stark"),
        stark.send("/beer-cart/new/"),
    ]
