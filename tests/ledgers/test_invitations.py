from django.utils import timezone

from ledgers.models import House
from ledgers.models.bookkeeping import Invitation
from ledgers.services.holders import set_holders
from ledgers.services.invitations import accept_invitation, invite
from tests.cast import Api, refused
from tests.ledgers.sheets.bringing import bring
from warroom.notices.models import Notice
from warroom.world.models import Receipt, StaffLogEntry


def test_player_makes_one_invitation_and_seats_nobody(cast):
    sheet = "House,Player\nStark,Someone\nTully,reader\nReed,NPC\nUmber,Jon\nArryn,"
    assert "Stark already has a holder" in " ".join(bring(cast, sheet).notes)
    invited = Invitation.objects.values_list("house__name", "player")
    assert [*invited] == [("Tully", "reader"), ("Umber", "Jon")]
    assert not cast.tully.holders.exists()
    assert bring(cast, sheet).changes == []


def test_of_two_who_open_a_link_the_first_to_press_is_seated(cast, browse):
    key = invite(actor=cast.staff, house=cast.tully).key
    first, second = browse(cast.reader), browse(cast.tywin)
    for client in (first, second):
        page = client.post("/join/", {"link": f"https://site/join/#{key}"}, follow=True)
        assert "Hold Tully" in page.text
        assert key not in page.text
    assert not cast.tully.holders.exists()
    assert first.post("/join/", {"accept": "stark"}).status_code == 409
    for _ in range(2):
        assert first.post("/join/", {"accept": "tully"}).url == "/houses/tully/"
    assert "This link was used" in second.post("/join/", {"accept": "tully"}).text
    assert [*cast.tully.holders.all()] == [cast.reader]


def test_each_way_that_a_link_ends(cast):
    for end in (
        lambda it: Invitation.objects.update(expires_at=timezone.now()),
        lambda it: Api(cast.staff).do("invitations/new/", house="tully"),
        lambda it: Api(cast.staff).do(f"invitations/{it.pk}/revoke/"),
        lambda it: set_holders(house=cast.tully, holders=[cast.ned], **cast.by_staff),
        lambda it: House.objects.filter(name="Tully").update(is_extinct=True),
    ):
        end(invitation := invite(actor=cast.staff, house=cast.tully))
        with refused("dead_link"):
            accept_invitation(actor=cast.reader, key=invitation.key)


def test_a_wrong_key_or_a_holder_leaves_the_link_unused(cast, browse):
    invitation = invite(actor=cast.staff, house=cast.stark)
    for link in ("", "\0", invitation.nonce, invitation.nonce + "0" * 32):
        assert browse().post("/join/", {"link": link}).status_code == 400
    with refused("already_holder"):
        accept_invitation(actor=cast.ned, key=invitation.key)
    assert accept_invitation(actor=cast.reader, key=invitation.key) == cast.stark


def test_the_key_is_only_on_staffs_page(cast, browse):
    Api(cast.staff).post("invitations/new/", {"house": "tully"}, headers={"Idempotency-Key": "a"})
    key = Invitation.objects.get().key
    assert f"/join/#{key}" in browse(cast.staff).get("/invitations/").text
    accept_invitation(actor=cast.reader, key=key)
    stored = [[*it.objects.values()] for it in (Receipt, StaffLogEntry, Notice, Invitation)]
    assert key[16:] not in str(stored)
