"""What Discord posts: its signature, and the parts of an interaction that the site reads."""

import time
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.conf import settings
from pydantic import BaseModel, Field, ValidationError, model_validator

from warroom.core.errors import Refusal
from warroom.core.text import as_one_line

FRESH_SECONDS = 300
PRIVATE = 64  # the flag of a message that only its caller sees
_GROUP_CHAT = 2

Snowflake = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]
Typed = Annotated[str, Field(max_length=6_000)]


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class User(BaseModel):
    id: Snowflake
    username: str = Field("", max_length=100)


class Membership(BaseModel):
    user: User


class Given(BaseModel):
    """One option of a command."""

    name: str
    value: bool | int | Typed = ""
    focused: bool = False


class Input(BaseModel):
    """A modal's field, or the row or label that holds it."""

    custom_id: str = ""
    value: Typed | None = None
    component: "Input | None" = None
    components: list["Input"] = []

    def fields(self) -> Iterator[tuple[str, str]]:
        if self.value is not None:
            yield self.custom_id, self.value
        for inner in filter(None, (self.component, *self.components)):
            yield from inner.fields()


class Data(Input):
    name: str = ""
    custom_id: str = Field("", max_length=100)
    options: list[Given] = []


class Message(BaseModel):
    flags: int = 0


class Interaction(BaseModel):
    type: Kind
    id: Snowflake = ""
    application_id: Snowflake = ""
    token: str = Field("", pattern=r"^[!-~]{1,2000}$")
    context: int | None = None
    member: Membership | None = None  # in a server
    user: User | None = None  # in a direct message
    message: Message | None = None  # that the button was on
    data: Data = Data()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        caller, subject = self.member or self.user, self.data.name or self.data.custom_id
        if self.type != Kind.PING and not all(
            [self.id, self.application_id, self.token, caller, subject]
        ):
            raise ValueError("it needs an id, an application_id, a token, a user and data")
        return self

    @property
    def caller(self) -> User:
        caller = self.member.user if self.member else self.user
        assert caller is not None
        return caller

    @property
    def is_on_own_message(self) -> bool:
        """Whether nobody else sees the button's message, so that the answer may replace it."""
        is_direct = self.member is None and self.context != _GROUP_CHAT
        return self.message is not None and (is_direct or bool(self.message.flags & PRIVATE))

    def option(self, name: str) -> str:
        """Empty if it was not given."""
        return next((as_one_line(str(it.value)) for it in self.data.options if it.name == name), "")


def is_signed(body: bytes, timestamp: str, signature: str) -> bool:
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(settings.DISCORD_PUBLIC_KEY))
    try:
        key.verify(bytes.fromhex(signature), timestamp.encode() + body)
        return abs(time.time() - int(timestamp)) <= FRESH_SECONDS
    except (InvalidSignature, ValueError, OverflowError):
        return False


def read_interaction(body: bytes) -> Interaction:
    try:
        return Interaction.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the body"
        raise Refusal("invalid", f"This is no interaction: {where:.100}: {fault['msg']}.") from None
