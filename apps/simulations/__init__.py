"""How a research system grows, and the synthetic corpora that its model writes."""
