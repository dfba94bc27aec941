"""Keeps LibreOffice from working out fields anew, which would turn the ID R-01 into R-1.

The offsets and numbers are those of Microsoft's [MS-DOC]: the FIB, and the `flt` of each field.
"""

import io
import struct

import olefile

from reqloom.readers.formats.containers import damaged, protected

_WORD_97 = 0xC0
_ENCRYPTED, _SECOND_TABLE = 0x0100, 0x0200
_FIELD_LISTS = (0x11A, 0x12A, 0x21A, 0x262)
"""Of the body, the footnotes, the endnotes and the text boxes."""
_BEGIN = 0x13
# REF, IF, SEQ, STYLEREF, DATE, MERGEFIELD, DOCVARIABLE, DOCPROPERTY; and those that include a file.
_WORKED_OUT = {0x03, 0x07, 0x0C, 0x0A, 0x1F, 0x3B, 0x40, 0x55} | {0x24, 0x37, 0x43, 0x44}
_LEFT_ALONE = 0x45
"""FILESIZE, for which LibreOffice shows the stored result."""


def frozen(data: bytes, name: str) -> bytes:
    """A copy of the file in which those fields keep the text that Word stored for them."""
    copy = io.BytesIO(data)
    try:
        with olefile.OleFileIO(copy, write_mode=True) as storage:
            header = storage.openstream("WordDocument").read(0x300)
            version, flags = struct.unpack_from("<2xH6xH", header)
            if flags & _ENCRYPTED:
                raise protected(name)
            if version >= _WORD_97:
                stream = "1Table" if flags & _SECOND_TABLE else "0Table"
                table = bytearray(storage.openstream(stream).read())
                for at in _FIELD_LISTS:
                    _freeze(table, *struct.unpack_from("<II", header, at))
                storage.write_stream(stream, bytes(table))
            return copy.getvalue()
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise damaged(name) from error


def _freeze(table: bytearray, start: int, size: int) -> None:
    """A list holds its marks' positions, and then two bytes for each: the mark and the kind."""
    end, marks = start + size, max(size - 4, 0) // 6
    for at in range(end - 2 * marks, end, 2):
        if table[at] & 0x1F == _BEGIN and table[at + 1] in _WORKED_OUT:
            table[at + 1] = _LEFT_ALONE
