"""Which new collaborations are likely."""
