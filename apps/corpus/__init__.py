"""Corpora, who may see them, their papers and people, and the snapshot of each."""
