"""Lens scholarly works. They have no addresses: Source Country is the journal's."""

import re

from apps.imports.readers import fields
from apps.imports.readers.names import given_first
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.byline import attach
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.records import Mention, Record, Reference, Rejection

# Lens writes the header in the language of its interface.
_COLUMNS = {
    "id": "Lens ID|ID Lens|ID do Lens|ID da Lens|ID de Lens",
    "doi": "DOI",
    "pmid": "PMID",
    "title": "Title|Título|Titre",
    "year": "Publication Year|Ano de publicação|Año de publicación|Année de publication",
    "date": "Date Published|Data de publicação|Fecha de publicación|Date de publication",
    "types": "Publication Type|Tipo de publicação|Tipo de publicación|Type de publication",
    "venue": "Source Title|Título da fonte|Título de la fuente|Titre de la source",
    "issns": "ISSNs|ISSN",
    "volume": "Volume|Volumen",
    "issue": "Issue Number|Número da edição|Número de edición|Numéro",
    "page": "Start Page|Página inicial|Página de inicio|Page de début",
    "abstract": "Abstract|Resumo|Resumen|Résumé",
    "keywords": "Keywords|Palavras-chave|Palabras clave|Mots-clés",
    "subjects": "Fields of Study|Campos de estudo|Campos de estudio|Domaines d'étude",
    "mesh": "MeSH Terms|Termos MeSH|Términos MeSH|Termes MeSH",
    "funders": "Funding|Financiamento|Financiación|Financement",
    "times_cited": "Citing Works Count|Scholarly Citation Count",
    "references": "References|Referências|Références",
    "authors": "Author/s|Autor/es|Auteur/s",
}
_ID_COLUMNS = {"lensid", "idlens", "iddolens", "iddalens", "iddelens"}
_ID = re.compile(r"\d{3}(?:-\d{3}){3}-\d\d[\dX]")


def _build(values: Values) -> Record | Rejection:
    record = cells.described("lens", values)
    record.generated_keywords = cells.listed(f"{values['subjects']};{values['mesh']}")
    record.references = tuple(map(Reference, fields.distinct(_ID.findall(values["references"]))))
    attach(record, [Mention(*given_first(name)) for name in cells.slots(values["authors"])])
    return fields.identifiable(record)


LAYOUT = Layout(
    "Lens CSV",
    lambda keys: not _ID_COLUMNS.isdisjoint(keys),
    _COLUMNS,
    _build,
    shapes={"id": _ID, "year": cells.YEAR},
)
