from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers, viewsets
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from apps.accounts.authentication import user_of
from apps.regions.models import Country, CountryGroup


class CountrySerializer(serializers.ModelSerializer):
    class Meta:
        model = Country
        fields = ("code", "name", "latitude", "longitude")


class CodeField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        code = super().to_internal_value(data)
        self.run_validators(code)  # a relation skips them, and a NUL would reach the database
        return code


def country_codes_field(**options: Any) -> serializers.Field:
    return serializers.PrimaryKeyRelatedField(
        many=True, queryset=Country.objects.all(), pk_field=CodeField(), **options
    )


class CountryGroupSerializer(serializers.ModelSerializer):
    members = country_codes_field(allow_empty=False)

    class Meta:
        model = CountryGroup
        fields = ("key", "name", "members", "as_of", "note", "shipped")

    def validate_key(self, key: str) -> str:
        others = CountryGroup.objects.exclude(pk=getattr(self.instance, "pk", 0))
        if others.filter(key__iexact=key).exists():
            raise serializers.ValidationError("Another group already has this key.")
        return key


class CountryViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Country.objects.all()
    serializer_class = CountrySerializer
    lookup_value_regex = r"\w+"


class CountryGroupViewSet(viewsets.ModelViewSet):
    """The shipped groups, and those that users define. Only its owner changes a group."""

    serializer_class = CountryGroupSerializer
    lookup_field = "key"
    lookup_value_regex = r"[\w-]+"

    def get_queryset(self) -> QuerySet[CountryGroup]:
        return CountryGroup.objects.prefetch_related("members")

    def check_object_permissions(self, request: Request, group: CountryGroup) -> None:
        editable = CountryGroup.objects.editable_by(user_of(request))
        if request.method not in SAFE_METHODS and not editable.contains(group):
            raise PermissionDenied("You can change only the groups that you defined.")

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.save(owner=user_of(self.request))
