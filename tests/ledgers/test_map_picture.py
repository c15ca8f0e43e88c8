"""The map's picture: its tiles, the places beneath it, and how the file gets to the site."""

import pytest
from django.urls import reverse

from ledgers.cartography.frames import Frame
from ledgers.cartography.land import Land
from ledgers.models import Map, Place
from ledgers.services import realm
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from tests.cast import Api
from tests.pictures import BLUE, GREEN, RED, WHITE, drawn, fetched, is_near, upload
from warroom.pictures.models import Part, Picture
from warroom.world.models import StaffLogEntry

PAGE, ROUTE = "/realm/picture/", "/api/v1/realm/picture/"
MB = 2**20


@pytest.fixture
def send(cast, browse):
    staff = browse(cast.staff)
    return lambda size, **more: staff.post(PAGE, {"picture": upload(drawn(size)), **more})


def framed(frame, **fields):
    chart = Map(pk=1, **fields)
    chart.frame = frame
    chart.save()


def put(place, x, y):
    across, down = Map.load().frame.spot(x, y)
    Place.objects.filter(pk=place.pk).update(across=across, down=down)


def x_and_y(place):
    place.refresh_from_db()
    return pytest.approx(Map.load().frame.xy(place.spot))


def test_a_picture_is_cut_into_a_pyramid_of_padded_tiles(send):
    assert send((1200, 600)).url == reverse("edit-map")
    chart = Map.load()
    picture = chart.picture
    assert (picture.width, picture.height, picture.levels) == (1200, 600, 3)
    assert chart.frame == Frame(0, 0, 1200, 600)
    assert picture.parts.count() == 6 + 2 + 1 + 1

    def tile(z, x, y):
        return fetched(picture.tile_url.format(z=z, x=x, y=y)).convert("RGBA")

    top, corner = tile(0, 0, 0), tile(2, 2, 1)
    assert (top.size, top.getchannel("A").getbbox()) == ((512, 512), (0, 0, 300, 150))
    assert (corner.size, corner.getchannel("A").getbbox()) == ((512, 512), (0, 0, 176, 88))
    for at, colour in {(70, 30): RED, (220, 30): GREEN, (70, 110): BLUE, (220, 110): WHITE}.items():
        assert is_near(top.getpixel(at), colour)
    middle = tile(2, 1, 0)
    assert is_near(middle.getpixel((80, 290)), RED)
    assert is_near(middle.getpixel((96, 310)), WHITE)
    assert fetched(picture.overview_url).size == (1000, 500)


@pytest.mark.parametrize(
    ("size", "levels"), [((1, 1), 1), ((512, 9), 1), ((9, 513), 2), ((1025, 1), 3), ((8000, 2), 5)]
)
def test_the_first_level_is_the_largest_that_fits_in_one_tile(send, size, levels):
    send(size)
    picture = Map.load().picture
    assert picture.levels == levels
    assert [it.name for it in picture.parts.filter(name__startswith="0-")] == ["0-0-0"]


def test_a_tile_is_cached_for_good_and_costs_one_query(
    send, cast, browse, django_assert_num_queries
):
    send((80, 40))
    picture, ned = Map.load().picture, browse(cast.ned)
    with django_assert_num_queries(1):
        answer = ned.get(picture.overview_url)
    assert answer["Cache-Control"] == "public, max-age=31536000, immutable"
    assert ("Vary" in answer, bool(answer.cookies)) == (False, False)
    assert ned.get(picture.tile_url.format(z=0, x=1, y=0)).status_code == 404


def test_a_picture_that_is_replaced_or_removed_leaves_no_rows(send, cast, browse):
    send((600, 40))
    first = Map.load().picture
    send((80, 40))
    send((80, 40))
    assert (Picture.objects.get().width, Part.objects.count()) == (80, 2)
    assert browse().get(first.overview_url).status_code == 404
    Api(cast.staff).do("realm/picture/remove/")
    assert (Map.load().picture, Picture.objects.count(), Part.objects.count()) == (None, 0, 0)
    assert Map.load().frame == Frame(0, 0, 80, 40)


def test_a_sharper_copy_moves_nothing(send, cast):
    send((80, 40))
    put(cast.ford, 60, 10)
    send((120, 60))
    assert x_and_y(cast.ford) == (90, 15)


def test_places_bends_land_and_the_scale_can_keep_their_pixels(send, cast):
    land = Land(
        ground=(((0, 0), (100, 0), (100, 100)),), regions={1: (((50, 50),),)}, woods=((0, 50),)
    )
    framed(Frame(10, 20, 50, 100), land_data=land.model_dump(mode="json"), march_days=5)
    put(cast.ford, 35, 70)
    ends = {"place": cast.ford, "to": cast.stark.seat.place}
    road = realm.join_places(actor=cast.staff, **ends, by_sea=False, days=1)
    road.bends = [[20, 20]]
    road.save()
    send((200, 100), keep="pixels")
    road.refresh_from_db()
    chart = Map.load()
    assert (x_and_y(cast.ford), road.bends) == ((35, 70), [[10, 40]])
    assert chart.land.ground == (((5, 20), (30, 20), (30, 100)),)
    assert (chart.land.regions, chart.land.woods) == ({1: (((17.5, 70),),)}, ((5, 70),))
    assert (chart.march_days, chart.sail_days) == (20, None)


def test_pixels_that_are_off_the_picture_are_refused(send, cast):
    put(cast.ford, 500, 70)
    page = send((200, 100), keep="pixels")
    assert "Ford is at X 500, Y 70, which is off this picture of 200 × 100" in page.text
    assert (page.status_code, Picture.objects.count(), x_and_y(cast.ford)) == (400, 0, (500, 70))


@pytest.mark.parametrize(
    ("frame", "size", "after"),
    [
        (Frame(50, 10, 50, 50), (120, 70), (90, 50)),
        (Frame(50, 10, 50, 50), (500, 500), (400, 400)),
        (Frame(50, 10, 50, 50), (50, 50), (40, 40)),
        (Frame(0, 0, 100, 100), (150, 150), (135, 75)),
    ],
    ids=["its pixels", "a smaller scale", "a larger scale", "the same map, larger"],
)
def test_after_a_sheet_the_site_tells_whether_it_was_in_pixels(send, cast, frame, size, after):
    framed(frame)
    put(cast.ford, 90, 50)
    send(size)
    assert x_and_y(cast.ford) == after


def test_a_sheet_in_pixels_may_come_before_its_picture(send, cast):
    content = b"Place,Region,Terrain,X,Y\nFord,North,coast,90,50\nMoor,North,inland,20,30\n"
    import_sheet(sheet=read_sheet(content, "", {}, ""), dry_run=False, **cast.by_staff)
    send((120, 70))
    assert x_and_y(cast.ford) == (90, 50)


def test_the_choice_is_offered_only_when_it_matters(cast, browse):
    def offered():
        page = browse(cast.staff).get(PAGE).text
        assert 'enctype="multipart/form-data"' in page
        return [it for it in ("spots", "pixels", "guess") if f'value="{it}"' in page]

    assert offered() == []
    put(cast.ford, 5, 5)
    assert offered() == ["spots", "pixels"]
    framed(Frame(1, 1, 9, 9))
    assert offered() == ["spots", "pixels", "guess"]


def test_the_api_takes_a_file_and_its_key_covers_the_file(cast):
    client = Api(cast.staff).client

    def sent(size):
        body = {"picture": upload(drawn(size)), "keep": "spots"}
        return client.post(ROUTE, body, headers={"Idempotency-Key": "one"})

    assert sent((80, 40)).json() == sent((80, 40)).json()
    assert StaffLogEntry.objects.filter(summary__contains="picture").count() == 1
    assert (sent((90, 40)).json()["code"], Map.load().picture.width) == ("key_reused", 80)


def test_a_form_that_is_sent_again_with_another_file_is_a_new_upload(send):
    for width in (80, 80, 90):
        send((width, 40), once="same")
    assert StaffLogEntry.objects.filter(summary__contains="picture").count() == 2
    assert Map.load().picture.width == 90


def test_the_api_says_how_to_send_a_file(cast):
    api = Api(cast.staff)
    assert api.post("realm/picture/", {"picture": "x"}).status_code == 415
    for body, words in [
        ({"picture": "map.png"}, "Send the file itself"),
        ({"keep": "spots"}, "Choose a file"),
        ({"picture": upload(b"")}, "is empty"),
        ({"picture": upload(), "keep": upload()}, "keep takes a plain value"),
        ({"file": upload()}, "The fields are: picture, keep"),
    ]:
        answer = api.client.post(ROUTE, body)
        assert (answer.status_code, words in answer.text) == (400, True), answer.text


@pytest.mark.slow
def test_the_schema_describes_the_file(db):
    content = Api().read("schema/")["paths"][ROUTE]["post"]["requestBody"]["content"]
    ((kind, described),) = content.items()
    assert (kind, described["schema"]["required"]) == ("multipart/form-data", ["picture"])
    assert described["schema"]["properties"]["picture"]["format"] == "binary"


@pytest.mark.slow
def test_only_staff_may_send_a_large_file_and_only_here(cast, browse):
    def sent(client, path, size):
        return client.post(path, {"picture": upload(drawn().ljust(size, b"\0"))})

    staff, api = browse(cast.staff), Api(cast.staff).client
    assert sent(staff, PAGE, 40 * MB).status_code == 302
    assert sent(api, ROUTE, 40 * MB).status_code == 200
    assert "larger than 40 MB" in sent(staff, PAGE, 40 * MB + 1).text
    assert "A file may be 40 MB" in sent(api, ROUTE, 42 * MB).json()["message"]
    assert sent(staff, "/verify/", 12 * MB).status_code == 413
    assert sent(browse(cast.ned), PAGE, 12 * MB).status_code == 413
    refused = sent(Api(cast.ned).client, ROUTE, 12 * MB)
    assert (refused.status_code, refused.wsgi_request._read_started) == (403, False)
