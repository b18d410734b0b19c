"""The field of each paper. Arrays in, arrays out; no Django."""

from apps.topics.methods.fields import Fields, find_fields

__all__ = ["Fields", "find_fields"]
