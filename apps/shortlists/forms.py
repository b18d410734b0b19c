"""What a page or an API request may ask of a shortlist."""

from typing import Any

from rest_framework import serializers

from apps.corpus.scope import refuse_unknown
from apps.runs.parameters import LARGEST_ID
from apps.shortlists.models import LONGEST_NOTE, Mark, Shortlist

RULES = (
    *("grants", "objective", "every_member", "may_leave_out"),
    *("each_person_once", "early_career_percent"),
)


class RulesSerializer(serializers.ModelSerializer):
    may_leave_out = serializers.ListField(
        child=serializers.CharField(max_length=2),
        required=False,
        max_length=300,
        help_text="The codes of members to which every_member does not apply.",
    )

    class Meta:
        model = Shortlist
        fields: tuple[str, ...] = ("name", *RULES)
        extra_kwargs = {"name": {"required": False}}

    def validate_may_leave_out(self, codes: list[str]) -> list[str]:
        return sorted(set(codes))


class ChooseAgainSerializer(RulesSerializer):
    topic = serializers.CharField(
        required=False, help_text="The newest recommendations' field, for a list filtered by one."
    )

    class Meta(RulesSerializer.Meta):
        fields = (*RulesSerializer.Meta.fields, "topic")


class NoteField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_blank=True, **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\r\n", "\n")  # as browsers send it


class PairChangeSerializer(serializers.Serializer):
    a = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, help_text="An author's id.")
    b = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, help_text="The other's.")
    mark = serializers.ChoiceField(
        Mark.choices, required=False, help_text="none unpins or restores the pair."
    )
    note = NoteField(max_length=LONGEST_NOTE)
    previous_note = NoteField(help_text="If given, a note that no longer reads so is not replaced.")

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if not values.keys() & {"mark", "note"}:
            raise serializers.ValidationError("Give a mark, a note or both.")
        return values


def read(form: type[serializers.Serializer], values: Any, *also: str) -> dict[str, Any]:
    """Only the values that were given. `also` names others that may stand beside them."""
    if not isinstance(values, dict):
        raise serializers.ValidationError("Send the values as a JSON object.")
    refuse_unknown(values, [*form().fields, *also])
    # Partial, or a form's missing flag would read as false. A pair's ids are required, though.
    serializer = form(data=values, partial=issubclass(form, RulesSerializer))
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
