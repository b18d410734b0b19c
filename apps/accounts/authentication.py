"""API authentication by hashed token."""

from typing import Any, cast

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from apps.accounts.models import Token, User


def user_of(request: HttpRequest) -> User:
    """The signed-in user. Every page and endpoint has turned strangers away before this."""
    return cast(User, request.user)


class TokenAuthentication(BaseAuthentication):
    """Accepts `Authorization: Bearer SECRET`, and `Token` in place of `Bearer`."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=Token.digest_of(secret.strip())).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
