"""Readers of the formats in which every field carries its own label."""

from apps.imports.readers.tagged import aminer, bibtex, medline, ris

FORMATS = (medline.FORMAT, ris.FORMAT, aminer.FORMAT, bibtex.FORMAT)
