"""Keeps the shipped countries and groups in the database equal to the catalogue."""

from typing import Any

from django.db import connection, transaction

from apps.regions import catalogue
from apps.regions.models import Country, CountryGroup


@transaction.atomic
def install_catalogue(**signal: Any) -> None:
    if CountryGroup._meta.db_table not in connection.introspection.table_names():
        return  # `migrate` was asked to stop before this app
    Country.objects.bulk_create(
        [Country(c.code, c.name, c.latitude, c.longitude) for c in catalogue.countries().values()],
        update_conflicts=True,
        unique_fields=["code"],
        update_fields=["name", "latitude", "longitude"],
    )
    for entry in catalogue.shipped_groups():
        if CountryGroup.objects.filter(key__iexact=entry.key, shipped=False).exists():
            continue  # a user took the key first, and their links must keep their meaning
        values = {name: getattr(entry, name) for name in ("name", "short_name", "as_of", "note")}
        group, _ = CountryGroup.objects.update_or_create(values, key=entry.key, shipped=True)
        group.members.set(Country.objects.filter(code__in=entry.members))
