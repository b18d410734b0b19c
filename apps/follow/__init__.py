"""The Extended Follow Model: a small language for questions about who cites whom."""
