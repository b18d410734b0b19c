"""The pages of a person, a paper and an institution."""
