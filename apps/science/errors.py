class Refusal(Exception):
    """Work that cannot be done for a reason the user can act on. The text is shown to them."""
