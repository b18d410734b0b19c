"""Which spellings are the same institution."""

from apps.imports.resolve.keys import squash


def institution_identity(name: str, source_id: str, country: str) -> str:
    return f"{source_id or squash(name)} {country}"
