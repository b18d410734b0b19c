"""The track record of the recommenders on a corpus's own last years."""
