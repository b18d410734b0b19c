"""Readers of the formats in which every field carries its own label."""

from apps.imports.readers.formats import Format

FORMATS: tuple[Format, ...] = ()
