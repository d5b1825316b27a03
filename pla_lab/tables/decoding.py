"""Bytes to text."""

from pla_core.messages import InputError
from pla_lab.tables.quoting import clip

# What Excel and Windows write. Rarer encodings only win by mistake on a table with few letters.
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    if encoding is None:
        import chardet

        found = chardet.detect(
            content, max_bytes=len(content), include_encodings=UNICODE_ENCODINGS + CODE_PAGES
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
