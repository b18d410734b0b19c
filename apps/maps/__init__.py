"""Who works with whom, drawn."""
