"""How a group's countries publish with each other and with the world."""
