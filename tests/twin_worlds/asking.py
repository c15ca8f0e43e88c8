"""All that an outsider can ask of the site: reading it, and guessing at ids in its forms."""

from dataclasses import dataclass, field

from django import forms
from django.http import Http404
from django.urls import resolve
from django.utils.text import slugify

from tests.routes import addresses, addresses_of, every_action
from warroom.core.errors import Refusal
from warroom.web.actions import StaffAction

API = "/api/v1"
NO_LEDGERS = ("/tavern/", "/beer-cart/")  # the games read no ledger, movement or topic
EVERY_VALUE = {"suffix": ["csv", "xlsx"], "slug": ["tully", "stark", "lannister", "frey"]}


@dataclass(frozen=True)
class Secret:
    """An id to guess. Where the guess must miss, one that nothing has stands in for it."""

    pk: int

    def __repr__(self):
        return f"<{self.pk}>"


@dataclass(frozen=True)
class Question:
    address: str
    body: dict | None = field(default=None, hash=False)  # None for a GET
    guessed: str = ""  # the field

    def __str__(self):
        return f"GET {self.address}" if self.body is None else f"POST {self.address} {self.body}"


def questions(story, member):
    secret = {kind: [*map(Secret, ids)] for kind, ids in story.secret.items()}
    yield from _reading(story.seen, secret)
    if member:  # or each would only be sent to sign in
        for action in every_action().values():
            if not action.__module__.startswith("battles.games"):
                yield from _of_an_action(action, member, story.seen, secret)
        yield from _sounding_out(story.cast, member)


def _reading(seen, secret):
    ids = {kind: [*seen.get(kind, []), *secret.get(kind, [])] for kind in {**seen, **secret}}
    actions = {it.url_name() for it in every_action().values()}
    for address in addresses(ids, **EVERY_VALUE):
        is_action = resolve(address.replace("<", "").replace(">", "")).url_name in actions
        if not is_action and not any(it in address for it in NO_LEDGERS):
            yield Question(address)
    east, (force, *_), (character,) = seen["places"][1], secret["forces"], secret["characters"]
    for address in (
        *("/journal/?daily=1", "/houses/lannister/?daily=1", "/sheets/journal.csv?daily=1"),
        *("/houses/?sort=-men", "/houses/?q=east", f"/characters/?find={character}"),
        *("/sheets/armies.csv?house=tully", "/movements/?state=accepted", "/topics/?state=void"),
        f"/forces/{seen['forces'][0]}/route/?destination={east}",
        *(f"/realm/situation.json?{it}" for it in ("day=1", "day=2", f"war={seen['wars'][0]}")),
        *(f"/places/{it}/on-map/?day=2" for it in seen["places"]),
        *(
            f"/forces/{it}/on-map/?{ask}"
            for it in seen["forces"]
            for ask in ("day=2", f"to={east}")
        ),
        *(f"/houses/{it}/on-map/?day=2" for it in EVERY_VALUE["slug"]),
        f"{API}/ledgers/?search=east",
        f"{API}/journal/?force={force}",
        f"{API}/movements/?destination={east}",
        *(f"{API}/{it}/?house=tully" for it in ("journal", "movements", "characters", "topics")),
    ):
        yield Question(address)


def _of_an_action(action, member, seen, secret):
    kind = action.route.split("/")[0]
    guesses = {"topics": [], kind: secret.get(kind, [])[:1]}
    guessed = list(addresses_of(action.route, guesses)) if "<int:" in action.route else []
    if issubclass(action, StaffAction):
        if member.houses.exists():  # all who are not staff are turned away alike
            yield from (Question(API + it, {}) for it in guessed)
        return
    for address in guessed:
        yield from (Question(address), Question(API + address, {}))
    for address in addresses_of(action.route, {kind: [], **seen}, **EVERY_VALUE):
        try:
            form = action(member, resolve(address).kwargs, {})
        except (Refusal, Http404):
            continue
        yield Question(f"{address}?partner=tully")
        for name, it in form.fields.items():
            rows = isinstance(it, forms.ModelChoiceField) and it.queryset.model._meta
            guesses = secret.get(slugify(rows.verbose_name_plural), []) if rows else []
            for guess in guesses:
                is_many = isinstance(it, forms.ModelMultipleChoiceField)
                body = _filled_in(form, seen) | {name: [guess] if is_many else guess}
                yield Question(API + address, body, name)
                if guess == guesses[0]:
                    yield Question(address, body, name)


def _filled_in(form, seen):
    """So that nothing but the guess can be wrong."""
    sound = {"men": 1, "partner": "tully", "destination": seen["places"][1], "outcome": "peace"}
    sound |= dict.fromkeys(("challenger", "opponent"), seen["characters"][0])
    sound |= {"title": "A plot", "body": "Words"} if form.operation_id == "open-plot" else {}
    sound["side"] = form["side"].value() or "attacker" if "side" in form.fields else None
    return {name: sound[name] for name in form.fields if name in sound}


def _sounding_out(cast, member):
    """Asking a hidden House for what it has in one story alone, or giving it something."""
    if member == cast.tywin:
        for asked in ({"ask_goods": {"gold": 20_000}}, {"ask_captives": {"lannister": 30}}):
            yield Question(f"{API}/houses/lannister/deals/new/", {"partner": "tully", **asked})
            terms = {"side": "attacker", "outcome": "peace", **asked}
            yield Question(f"{API}/topics/{cast.public.pk}/terms/new/", terms)
        gift = {"house": "tully", "goods": {"gold": 1}}
        yield Question(f"{API}/forces/{cast.garrison(cast.lannister).pk}/send/", gift)
    if member == cast.borrower:
        terms = {"side": "defender", "outcome": "peace", "give_goods": {"gold": 20_000}}
        yield Question(f"{API}/topics/{cast.public.pk}/terms/new/", terms)
