"""How sure each rank is, and how it has moved. Apart, so that the rankings stay fast."""
