"""From uploaded files to a resolved corpus."""
