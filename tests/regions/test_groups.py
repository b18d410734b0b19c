import pytest

from apps.regions.models import CountryGroup
from apps.regions.shipping import install_catalogue

pytestmark = pytest.mark.django_db
BAY = {"key": "BAY", "name": "Bay of Bengal", "members": ["IN", "BD"], "as_of": "2026-01-01"}


def test_migrating_installs_the_shipped_groups():
    assert CountryGroup.objects.filter(shipped=True).count() == 12
    assert " ".join(CountryGroup.objects.get(key="SAARC").codes) == "AF BD BT IN LK MV NP PK"


def test_an_upgrade_restores_shipped_groups_and_leaves_users_groups_alone():
    CountryGroup.objects.get(key="G7").members.clear()
    CountryGroup.objects.filter(key="GCC").update(shipped=False, name="Ours")
    install_catalogue()
    assert len(CountryGroup.objects.get(key="G7").codes) == 7
    assert CountryGroup.objects.get(key="GCC").name == "Ours"


def test_a_user_defines_a_group_that_others_use_but_cannot_change(signed_in):
    owner, other = signed_in(), signed_in()
    assert owner.post("/groups/new/", BAY).status_code == 302
    page = f"/groups/{CountryGroup.objects.get(key='BAY').pk}/"
    assert set(other.get("/api/v1/groups/BAY/").json()["members"]) == {"IN", "BD"}
    assert other.post(page, {"delete": ""}).status_code == 404
    assert other.delete("/api/v1/groups/BAY/").status_code == 403
    assert owner.post(page, {"delete": ""}).status_code == 302
    assert not CountryGroup.objects.filter(key="BAY").exists()


def test_nobody_changes_a_shipped_group(signed_in):
    assert signed_in(is_superuser=True).delete("/api/v1/groups/SAARC/").status_code == 403


@pytest.mark.parametrize(
    "change", [{"key": "saarc"}, {"key": "a b"}, {"members": []}, {"members": ["\0"]}]
)
def test_a_bad_group_is_refused_by_the_page_and_the_api(signed_in, change):
    user = signed_in()
    assert user.post("/groups/new/", BAY | change).context["form"].errors
    refusal = user.post("/api/v1/groups/", BAY | change, "application/json")
    assert (refusal.status_code, list(refusal.json()["fields"])) == (400, list(change))
