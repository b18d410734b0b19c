"""The fields of a corpus, found from keywords and titles."""
