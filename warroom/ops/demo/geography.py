"""The demo's map."""

from decimal import Decimal

from ledgers.models import Map
from ledgers.services import realm
from warroom.accounts.models import Member
from warroom.ops.demo import atlas, landscape


def draw(staff: Member) -> None:
    regions, places = {}, {}
    for region_name, (homeland, sites) in atlas.REGIONS.items():
        region = realm.save_region(actor=staff, name=region_name, homeland=homeland)
        regions[region_name] = region.pk
        for name, (terrain, (across, down)) in sites.items():
            places[name] = realm.save_place(
                actor=staff, name=name, region=region, terrain=terrain, across=across, down=down
            )
    for by_sea in (False, True):
        for start, days, end in atlas.legs(by_sea):
            realm.join_places(
                actor=staff,
                place=places[start],
                to=places[end],
                by_sea=by_sea,
                days=Decimal(days),
                bends=landscape.bends(start, end, by_sea),
            )
    chart = Map.load()
    chart.frame, chart.land_data = atlas.FRAME, landscape.land(regions).model_dump(mode="json")
    chart.save()
