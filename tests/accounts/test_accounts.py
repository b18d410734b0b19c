from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from apps.accounts import setup
from apps.accounts.models import Token, User
from apps.science.errors import Refusal

pytestmark = pytest.mark.django_db
FORM = {"username": "amina", "password1": "silt-and-floods", "password2": "silt-and-floods"}


def new_token(*arguments):
    out = StringIO()
    call_command("token", *arguments, stdout=out)
    return out.getvalue().strip()


def status_with(authorization):
    return Client().get("/api/v1/corpora/", headers={"Authorization": authorization}).status_code


def test_there_is_no_account_at_first():
    assert not User.objects.exists()


def test_the_setup_link_creates_one_administrator_and_then_stops_working(client):
    link = setup.setup_path()
    assert client.post(link, FORM).status_code == 302
    assert User.objects.get().is_superuser
    assert client.get("/admin/").status_code == 200
    assert Client().post(link, FORM | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1
    assert setup.setup_path() is None


def test_a_made_up_or_old_setup_link_is_refused(client, monkeypatch):
    assert client.post(setup.setup_path()[:-2] + "__/", FORM).status_code == 404
    monkeypatch.setattr(setup, "LINK_LIFETIME", timedelta(seconds=-1))
    assert client.post(setup.setup_path(), FORM).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_is_refused(client):
    client.post(setup.setup_path(), FORM | {"password1": "password", "password2": "password"})
    assert not User.objects.exists()


def test_a_token_works_and_only_its_hash_is_stored():
    secret = new_token()
    assert status_with(f"Bearer {secret}") == status_with(f"Token {secret}") == 200
    assert secret[9:] not in str(list(Token.objects.values()))
    assert status_with(f"Bearer {Token.objects.get().digest}") == 401


def test_the_account_made_for_a_first_token_cannot_sign_in_and_keeps_the_link_open():
    new_token()
    assert not User.objects.get().has_usable_password()
    assert setup.setup_path()


def test_a_token_is_for_the_named_user_and_ends_with_their_account():
    user = User.objects.create_user("bo")
    secret = new_token("bo")
    assert Token.objects.get().user == user
    User.objects.update(is_active=False)
    assert status_with(f"Bearer {secret}") == 401
    with pytest.raises(Refusal, match="no active user called 'bo'"):
        new_token("bo")


def test_users_issue_and_revoke_only_their_own_tokens(signed_in):
    owner, other = signed_in(), signed_in()
    secret = owner.post("/account/").context["secret"]
    assert secret not in owner.get("/account/").text
    other.post("/account/", {"revoke": secret[:9]})
    assert status_with(f"Bearer {secret}") == 200
    owner.post("/account/", {"revoke": secret[:9]})
    assert status_with(f"Bearer {secret}") == 401
