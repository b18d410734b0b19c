"""Pages that bring the other apps together."""
