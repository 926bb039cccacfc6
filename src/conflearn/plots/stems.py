"""The names of a figure's files."""


def panel_stem(figure: str, letter: str) -> str:
    separator = "" if figure[-1].isdigit() else "_"
    return f"{figure}{separator}{letter}"
