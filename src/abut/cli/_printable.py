"""Text from a user's files, made safe to show."""


def printable(text: str) -> str:
    """One line of text, with control characters spelled out so that no terminal obeys them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
