"""Sigils, portraits and the banner: who sets them, and who sees them."""

from PIL import Image, ImageDraw

from ledgers.services import characters, secrecy
from ledgers.templatetags.heraldry import shield
from tests.cast import Api, fresh
from tests.pictures import BLUE, GREEN, RED, drawn, fetched, is_near, saved, upload
from warroom.pictures.models import Picture, picture_url
from warroom.world.models import StaffLogEntry, World


def send(member, route, content=None):
    return Api(member).client.post(f"/api/v1/{route}", {"picture": upload(content)})


def test_a_sigil_is_cut_to_the_shield_and_shown_with_it(cast, browse, django_assert_num_queries):
    assert "/houses/stark/sigil/" in browse(cast.ned).get("/houses/stark/").text
    assert send(cast.ned, "houses/stark/sigil/").status_code == 200
    stark = fresh(cast.stark)
    with django_assert_num_queries(0):
        assert f'<image href="{stark.sigil_url}"' in shield(stark)
    assert stark.sigil_url in browse().get("/houses/").text
    assert Api().read("ledgers/stark/")["sigil"] == stark.sigil_url
    sigil = fetched(stark.sigil_url)
    assert (sigil.size, sigil.getpixel((2, 247))[3]) == ((200, 250), 0)
    assert is_near(sigil.getpixel((2, 2)), (*RED, 255))
    assert is_near(sigil.getpixel((197, 2)), (*GREEN, 255))
    Api(cast.ned).do("houses/stark/sigil/remove/")
    assert (shield(fresh(stark)), Picture.objects.count()) == (shield(cast.stark), 0)


def test_a_figure_on_nothing_stands_whole_on_the_field(cast):
    image = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(image).polygon([(0, 0), (99, 0), (50, 49)], BLUE)
    send(cast.ned, "houses/stark/sigil/", saved(image))
    left, top, right, bottom = fetched(fresh(cast.stark).sigil_url).getchannel("A").getbbox()
    assert (left, right, bottom - top) == (20, 180, 80)
    blank = send(cast.ned, "houses/stark/sigil/", saved(Image.new("RGBA", (9, 9))))
    assert blank.json()["errors"] == {"picture": ["The picture is wholly transparent."]}


def test_two_houses_may_have_the_same_file(cast):
    for slug in ("stark", "tully"):
        send(cast.staff, f"houses/{slug}/sigil/")
    Api(cast.staff).do("houses/stark/sigil/remove/")
    assert fetched(fresh(cast.tully).sigil_url).size == (200, 250)
    assert StaffLogEntry.objects.first().summary == "For Stark: removed the sigil"
    assert "removed the sigil" in cast.ned.notices.order_by("id").last().text


def test_a_refused_file_leaves_the_old_sigil(cast, browse):
    send(cast.ned, "houses/stark/sigil/")
    old = fresh(cast.stark).sigil_url
    page = browse(cast.ned).post("/houses/stark/sigil/", {"picture": upload(drawn()[:60])})
    assert (page.status_code, "cut short or damaged" in page.text) == (400, True)
    assert fresh(cast.stark).sigil_url == old


def test_a_portrait_is_on_its_page_and_small_in_lists(cast, browse):
    robb = cast.character("Robb", cast.stark)
    route = f"characters/{robb.pk}/portrait/"
    assert f"/{route}" in browse(cast.ned).get(robb.get_absolute_url()).text
    assert f"/{route}" not in browse(cast.tywin).get(robb.get_absolute_url()).text
    send(cast.ned, route, drawn((1000, 2000)))
    robb = fresh(robb)
    face = picture_url(robb.portrait_id, "face")
    assert (fetched(robb.portrait_url).size, fetched(face).size) == ((250, 500), (128, 128))
    assert robb.portrait_url in browse().get(robb.get_absolute_url()).text
    assert all(face in browse().get(it).text for it in ("/characters/", "/houses/stark/"))
    assert Api().read(f"characters/{robb.pk}/")["portrait"] == robb.portrait_url
    Api(cast.staff).do(f"{route}remove/")
    assert StaffLogEntry.objects.first().summary == "Removed the portrait of Robb"
    assert Api().read(f"characters/{robb.pk}/")["portrait"] is None


def test_a_hidden_characters_portrait_is_hidden(cast, browse):
    robb = cast.character("Robb", cast.stark)
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    send(cast.staff, f"characters/{robb.pk}/portrait/")
    digest, tywin = fresh(robb).portrait_id, browse(cast.tywin)
    assert digest in browse(cast.ned).get("/characters/").text
    for path in ("/characters/", "/api/v1/characters/", "/houses/stark/", "/staff/log/"):
        text = tywin.get(path).text
        assert (digest in text, "portrait of Robb" in text) == (False, False)
    assert send(cast.tywin, f"characters/{robb.pk}/portrait/").status_code == 404


def test_a_character_needs_approval_before_a_portrait(cast):
    hob = characters.add_character(actor=cast.reader, name="Hob", player=cast.reader)
    assert send(cast.reader, f"characters/{hob.pk}/portrait/").json()["code"] == "not_approved"


def test_the_banner_is_on_the_home_page(cast, browse):
    send(cast.staff, "world/banner/", drawn((4000, 400)))
    url = picture_url(World.load().banner_id)
    assert (url in browse().get("/").text, fetched(url).size) == (True, (2000, 200))
    Api(cast.staff).do("world/banner/remove/")
    assert ("/pictures/" in browse().get("/").text, Picture.objects.count()) == (False, 0)
