"""Growth models of authors and papers: arrays in, arrays out."""
