"""What a corpus was made from, and how complete it is."""
