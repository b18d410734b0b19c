import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Staff may open the administration and create corpora; superusers see every corpus."""


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User) -> str:
        """Store a new token and return its secret, which cannot be recovered later."""
        secret = f"sw_{secrets.token_urlsafe(32)}"
        self.create(user=user, digest=Token.digest_of(secret), prefix=secret[:9])
        return secret


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(max_length=12, editable=False, help_text="How the token starts.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = TokenManager()

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.prefix}…"

    @staticmethod
    def digest_of(secret: str) -> str:
        # A fast hash is enough: unlike a password, the secret is 256 random bits.
        return hashlib.sha256(secret.encode()).hexdigest()
