from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from apps.accounts.authentication import user_of
from apps.accounts.models import Token, User
from apps.accounts.setup import link_is_valid, needs_administrator


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_administrator=needs_administrator(), **kwargs)


class AdministratorForm(UserCreationForm):
    class Meta:
        model = User
        fields = ("username",)


@login_not_required
@never_cache
def setup(request: HttpRequest, key: str) -> HttpResponse:
    if not link_is_valid(key):
        return render(request, "accounts/setup_closed.html", status=404)
    administrator = User(is_staff=True, is_superuser=True)
    form = AdministratorForm(request.POST or None, instance=administrator)
    if form.is_valid():
        login(request, form.save())
        return redirect("overview")
    return render(request, "accounts/setup.html", {"form": form})


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    """Lists the user's API tokens. A POST revokes the named one, or else issues a new one."""
    user = user_of(request)
    secret = None
    if "revoke" in request.POST:
        user.tokens.filter(prefix=request.POST["revoke"].replace("\0", "")).delete()
        return redirect("account")
    if request.method == "POST":
        secret = Token.objects.issue(user)
    tokens = user.tokens.order_by("-created_at")
    return render(request, "accounts/account.html", {"tokens": tokens, "secret": secret})
