from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.authentication import user_of
from apps.corpus.models import Role
from apps.corpus.scope import Scope, ScopeSerializer, read_scope, refuse_unknown
from apps.recommendations.filters import PairFilters
from apps.runs.parameters import read_settings, serializer_for
from apps.shortlists import services
from apps.shortlists.forms import (
    RULES,
    ChooseAgainSerializer,
    PairChangeSerializer,
    RulesSerializer,
    read,
)
from apps.shortlists.models import Shortlist
from apps.shortlists.privacy import Visible
from apps.shortlists.tables import ENTRIES
from apps.ui.links import link

FiltersSerializer: Any = serializer_for(PairFilters)


class NewShortlistSerializer(ScopeSerializer, FiltersSerializer, RulesSerializer):
    class Meta(RulesSerializer.Meta):
        fields = (
            *ScopeSerializer().fields,
            *FiltersSerializer().fields,
            *RulesSerializer.Meta.fields,
        )


class ShortlistSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:shortlist-detail")
    name = serializers.SerializerMethodField()
    corpus: Any = serializers.SlugRelatedField("slug", read_only=True)
    group = serializers.CharField(source="group_key")
    filters = serializers.SerializerMethodField()
    pairs = serializers.SerializerMethodField(help_text="The address of its table of pairs.")
    pairs_withheld = serializers.SerializerMethodField(
        help_text="How many chosen pairs are not in that table, as they hold a withheld person."
    )
    run: Any = serializers.IntegerField(source="run_number")
    newer_run = serializers.SerializerMethodField(help_text="The run that choose-again would use.")
    created_by: Any = serializers.StringRelatedField(allow_null=True)

    class Meta:
        model = Shortlist
        fields = (
            *("id", "url", "name", "corpus", "group", "members", "until", "about", "filters"),
            *RULES,
            *("pairs", "pairs_withheld", "total", "total_without_rules"),
            *("run", "newer_run", "corpus_version", "method_version", "year"),
            *("created_by", "created_at", "chosen_at", "changed_at"),
        )

    def get_name(self, shortlist: Shortlist) -> str:
        return Visible(shortlist).name

    def get_filters(self, shortlist: Shortlist) -> dict[str, Any]:
        return Visible(shortlist).filters

    def get_pairs(self, shortlist: Shortlist) -> str:
        address = link(f"api:{ENTRIES.name}", Scope(shortlist.corpus), shortlist=shortlist.pk)
        return str(self.context["request"].build_absolute_uri(address))

    def get_pairs_withheld(self, shortlist: Shortlist) -> int:
        return Visible(shortlist).pairs_withheld

    def get_newer_run(self, shortlist: Shortlist) -> int | None:
        run = services.newer_run(shortlist)
        return run.pk if run else None


class ShortlistFilters(serializers.Serializer):
    corpus = serializers.CharField(required=False, help_text="A corpus's slug.")


@extend_schema_view(list=extend_schema(parameters=[ShortlistFilters]))
class ShortlistViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    """Sets of pairs to fund, newest first. Viewers read them, and analysts change them."""

    queryset = Shortlist.objects.none()
    serializer_class = ShortlistSerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Shortlist]:
        user, asked = user_of(self.request), self.request.query_params
        refuse_unknown(asked, ["corpus", "page", "page_size"])
        shortlists = Shortlist.objects.open_to(user).select_related("corpus", "created_by")
        if asked.get("corpus"):
            return shortlists.filter(corpus=read_scope(asked, user).corpus)
        return shortlists

    def check_object_permissions(self, request: Request, shortlist: Shortlist) -> None:
        if request.method not in SAFE_METHODS:
            shortlist.corpus.require(user_of(request), Role.ANALYST)

    @extend_schema(request=NewShortlistSerializer, responses={201: ShortlistSerializer})
    def create(self, request: Request) -> Response:
        """Choose the best set for a scope, filters and rules. A 400 names rules that conflict."""
        others = [*ScopeSerializer().fields, *FiltersSerializer().fields]
        values: Any = request.data
        rules, user = read(RulesSerializer, values, *others), user_of(request)
        scope = read_scope(values, user)
        scope.corpus.require(user, Role.ANALYST)
        filters = read_settings(PairFilters, values)
        body = self.get_serializer(services.create(scope, filters, rules, by=user)).data
        return Response(body, status.HTTP_201_CREATED, headers={"Location": body["url"]})

    @extend_schema(request=RulesSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename it, or change its rules and have the set chosen again from the same run."""
        return self._changed(newest=False)

    @extend_schema(request=ChooseAgainSerializer)
    @action(detail=True, methods=["post"], url_path="choose-again")
    def choose_again(self, request: Request, pk: str) -> Response:
        """Choose from the newest recommendations, keeping pins, dismissals and notes."""
        return self._changed(newest=True)

    @extend_schema(request=PairChangeSerializer)
    @action(detail=True, methods=["post"])
    def pairs(self, request: Request, pk: str) -> Response:
        """Pin, unpin, dismiss, restore or annotate a pair."""
        shortlist = self.get_object()
        changed = services.change_pair(shortlist, **read(PairChangeSerializer, request.data))
        return Response(self.get_serializer(changed).data)

    def perform_destroy(self, shortlist: Shortlist) -> None:
        services.delete(shortlist)

    def _changed(self, *, newest: bool) -> Response:
        form = ChooseAgainSerializer if newest else RulesSerializer
        shortlist, rules = self.get_object(), read(form, self.request.data)
        return Response(self.get_serializer(services.change(shortlist, rules, newest=newest)).data)
