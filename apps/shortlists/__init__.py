"""Sets of recommended pairs that an analyst would fund."""
