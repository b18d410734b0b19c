"""Running on one machine: the data folder, and the private servers that live in it."""
