"""Who and what is influential."""
