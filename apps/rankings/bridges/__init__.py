"""The people who connect a group's countries. Unlike a ranking, this depends on the group."""
