"""Finds the captions and camera details in a picture's file, which players should not get."""

_PNG_CAPTIONS = (b"tEXt", b"zTXt", b"iTXt", b"eXIf")
_JPEG_CAPTIONS = (0xE1, 0xED, 0xFE)  # Exif or XMP, Photoshop's, and comments
_JPEG_PIXELS = 0xDA


def png_without(data: bytes) -> bytes:
    """Returns a PNG without its captions, and any other picture as it is."""
    if not data.startswith(b"\x89PNG"):
        return data
    kept, at = bytearray(data[:8]), 8
    while at < len(data):
        end, kind = at + 12 + int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if not kind.isalpha():
            break
        kept += b"" if kind in _PNG_CAPTIONS else data[at:end]
        at = end
    return bytes(kept)


def any_in_jpeg(data: bytes) -> bool:
    at = 2
    while data.startswith(b"\xff\xd8") and at + 4 <= len(data) and data[at + 1] != _JPEG_PIXELS:
        if data[at + 1] in _JPEG_CAPTIONS:
            return True
        at += 2 + max(2, int.from_bytes(data[at + 2 : at + 4]))
    return False
