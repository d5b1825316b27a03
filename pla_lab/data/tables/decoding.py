"""Bytes to text."""

import re

from pla_core.messages import InputError
from pla_lab.data.tables.quoting import clip

# What Excel and Windows write. Rarer encodings only win by mistake on a table with few letters.
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252")

# From the first byte that is not ASCII to the end of a word, far enough on to have seen the classes.
_STRETCH = re.compile(rb"[\x80-\xff].{,100000}[^\t\n\r ,;]{,1000}", re.DOTALL)
_LONGEST_WORD = 30
# The later bytes of a character may look like a letter or, in GB18030, like a digit.
_WORD = re.compile(rb"(?:[\x80-\xff]\d?|[@-~])+")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    if encoding is None:
        import chardet

        sample = _distinct_words(content)
        found = chardet.detect(
            sample, max_bytes=len(sample), include_encodings=UNICODE_ENCODINGS + CODE_PAGES
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("The file is not text or an Excel workbook. Save the table as CSV or .xlsx.")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError):
        raise InputError(
            "The file cannot be read as {encoding} text. Set the encoding, such as utf-8 or gbk.",
            encoding=clip(encoding),
        ) from None


def _distinct_words(content: bytes) -> bytes:
    """Each non-ASCII word once. chardet expects prose, and rules GBK out if 是 and 否 fill a column."""
    # Zero bytes are what it knows UTF-16 and binary files by, so it sees those whole.
    stretch = None if content.isascii() or b"\0" in content else _STRETCH.search(content)
    if stretch is None:
        return content
    words = _WORD.findall(content, max(stretch.start() - _LONGEST_WORD, 0), stretch.end())
    return b"".join(word + b"," for word in dict.fromkeys(words) if not word.isascii())
