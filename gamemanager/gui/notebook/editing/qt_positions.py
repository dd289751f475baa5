"""Converts between Python's indexes in a text and Qt's positions, in which an emoji is two."""


def qt_position(text: str, index: int) -> int:
    return index if text.isascii() else len(text[:index].encode("utf-16-le", "surrogatepass")) // 2


def index_at(text: str, position: int) -> int:
    if text.isascii():
        return position
    units = text[:position].encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))
