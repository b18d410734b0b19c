"""Typed settings, declared once as a dataclass. Validation, forms and the schema derive from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import isfinite
from types import NoneType
from typing import Any, TypeVar, get_args

from rest_framework import serializers

from apps.corpus.scope import validated
from apps.regions.catalogue import countries

S = TypeVar("S")

LARGEST_ID = 2**63 - 1


class FiniteField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        return number if isfinite(number) else self.fail("invalid")


FIELD_FOR_TYPE: dict[Any, type[serializers.Field]] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: FiniteField,
    str: serializers.CharField,
}


@dataclass(frozen=True)
class NoSettings:
    pass


def setting(default: Any, label: str, help_text: str = "", **limits: Any) -> Any:
    """A field of a settings dataclass. Limits: `min_value` and `max_value`, or `choices`."""
    return field(default=default, metadata={"label": label, "help_text": help_text, **limits})


def id_setting(label: str, help_text: str) -> Any:
    return setting(None, label, help_text, min_value=1, max_value=LARGEST_ID)


def seed_setting() -> Any:
    return setting(0, "Seed", "Another seed gives another draw.", min_value=0, max_value=2**31 - 1)


def country_setting(label: str) -> Any:
    return setting(None, label, "An ISO 3166 code, such as IN.", validators=[_known_country])


def _known_country(code: str) -> None:
    if code not in countries():
        raise serializers.ValidationError(
            f"{code!r} is not an ISO 3166 code in capitals, like IN or GB."
        )


def serializer_for(settings: Any) -> type[serializers.Serializer]:
    declared = {}
    for each in fields(settings):
        (kind,) = [t for t in get_args(each.type) or [each.type] if t is not NoneType]
        options = dict(each.metadata)
        options |= {"required": False} if each.default is None else {"default": each.default}
        if "choices" in options:
            options["choices"] = list(options["choices"].items())
            options["error_messages"] = {
                "invalid_choice": f"Choose from {', '.join(each.metadata['choices'])}."
            }
        declared[each.name] = (
            serializers.ChoiceField if "choices" in options else FIELD_FOR_TYPE[kind]
        )(**options)
    return type(settings.__name__, (serializers.Serializer,), declared)


def read_settings(settings: type[S], values: Mapping[str, Any]) -> S:
    return settings(**validated(serializer_for(settings), values))


def names_of(*declarations: Any) -> list[str]:
    return [each.name for settings in declarations for each in fields(settings)]
