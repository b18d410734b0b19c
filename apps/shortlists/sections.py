from typing import Any

from django.http import HttpRequest

from apps.accounts.authentication import user_of
from apps.corpus.models import Role
from apps.corpus.scope import Scope
from apps.shortlists.privacy import Visible
from apps.ui.sections import section


@section("pair", 50, "shortlists/pin.html")
def pin_to_a_shortlist(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    if not scope.corpus.allows(user_of(request), Role.ANALYST):
        return {}
    shortlists = scope.corpus.shortlists.filter(until=scope.until)
    in_topic = [Visible(each) for each in shortlists if each.chosen_topic == scope.about]
    return {"may_change": True, "shortlists": in_topic}
