"""The words of a corpus, kept ready for topics and search."""
