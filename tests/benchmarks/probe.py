"""Run inside a realm: prints, as JSON, all that the benchmark needs to read it over HTTP."""

import json

import django


def main():
    django.setup()
    from django.test import Client

    from battles.models import Topic
    from tests.benchmarks.readings import of_the_whole_realm, readings
    from warroom.accounts.models import Member
    from warroom.accounts.services import make_token

    def cookie(member):
        client = Client()
        client.force_login(member)
        return f"sessionid={client.cookies['sessionid'].value}"

    found = readings()
    members = Member.objects.filter(username__in={"reader", *(who for who, _ in found.values())})
    headers = {
        it.username: {
            "Cookie": cookie(it),
            "Authorization": f"Bearer {make_token(member=it, name='benchmark')}",
        }
        for it in members
    }
    crowd = Member.objects.filter(is_staff=False).order_by("-id")[:200]
    battles = Topic.objects.filter(kind="field", state="fighting").values_list("pk", flat=True)
    facts = {
        "readings": found,
        "whole": of_the_whole_realm(),
        "headers": headers,
        "battles": list(battles),
    }
    print(json.dumps(facts | {"crowd": [cookie(it) for it in crowd]}))


if __name__ == "__main__":
    main()
