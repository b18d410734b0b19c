"""The one-time link that creates the first administrator, in place of a default password."""

from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core import signing
from django.urls import reverse

from apps.accounts.models import User

LINK_LIFETIME = timedelta(days=1)
SALT = "accounts.setup"


def needs_administrator() -> bool:
    """True until a superuser who can sign in exists; an account for tokens alone is not one."""
    superusers = User.objects.filter(is_superuser=True)
    return not superusers.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def setup_path() -> str | None:
    if not needs_administrator():
        return None
    return reverse("setup", args=[signing.dumps(1, salt=SALT)])


def link_is_valid(key: str) -> bool:
    try:
        signing.loads(key, salt=SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return needs_administrator()
