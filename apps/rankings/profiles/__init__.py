"""What the rankings add to the page of a person, a paper or an institution."""
