"""The follow language, from text to an answer. No Django here.

Weigang, Dantas, Saleh and Li, "Influential Analysis in Micro Scholar Social Networks", 2015.
"""
