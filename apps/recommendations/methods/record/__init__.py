"""Lists made three years ago, judged against what happened since."""
