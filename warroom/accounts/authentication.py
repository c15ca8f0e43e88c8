from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request

from warroom.accounts.models import Member, Token
from warroom.accounts.services import find_token
from warroom.core.errors import Refusal


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Member, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = find_token(secret.strip())
        if token is None:
            raise AuthenticationFailed("This token is unknown or was revoked.")
        if token.is_read_only and request.method not in SAFE_METHODS:
            if _is_open_to_visitors(request):
                return None  # such as the odds of a scenario: it may do what anyone may
            message = "This token is read-only. Make another to write."
            raise Refusal("read_only_token", message, status=403)
        return token.member, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _is_open_to_visitors(request: Request) -> bool:
    view = (request.parser_context or {})["view"]
    return all(isinstance(it, AllowAny) for it in view.get_permissions())


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
