"""Scores of authors and papers. Arrays in, arrays out; no Django."""
