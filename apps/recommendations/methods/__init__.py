"""Recommenders of first-time co-author pairs. Arrays in, arrays out; no Django.

A model is trained (`training`, or `published`), each `scoring.Block` scores its candidates, and
`selection` keeps the best. `record` does the same three years earlier, and judges the result.
"""
