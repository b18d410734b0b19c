"""Finding people, papers, institutions and topics by name."""
