"""Points as people type them, or as programs print them, rewritten into rows of cells."""

import re

from pla_lab.data.tables.cells import NUMBER, is_number
from pla_lab.data.tables.text.lines import Lines, Rewrite
from pla_lab.data.tables.text.separator import Trial

_OPENING = r"^\s*(\w+\s*=\s*)?((np\.)?(array|matrix|mat|tensor))?"
_ARROW = r"\s*([:：→]|[-=]>)\s*"
_CLASS = r"([-+]?\d(\.0*)?|[-+]|[^\s\d,.+-][^\s,]*)"  # so that 12:30 stays a time
_POINT = rf"(({NUMBER}\s*[,，]\s*)+|({NUMBER}\s+)+){NUMBER}"
_WIDE_MARKS = [("[，、；]", ",")]
SINGLE_QUOTES = [(r"""(^|[,\s])'((?:[^'"\\]|\\.)*)'""", r'\1"\2"')]
_END_COMMENT = [(r'^(\s*([^"#\s]|"[^"]*")([^"]|"[^"]*")*?)\s+#\s.*$', r"\1")]
# R's "[1,] 3 3 1", or a list's number or bullet that would spoil the first cell, as in "1. 3, 3, 1".
_LIST_MARK = (
    rf"^ *(?:\[\d+,\] |[(（]\d+[)）] *({NUMBER}|[(（])|(?:\d+[)）]|\d+\. |[-*•] ) *({NUMBER} *[,，]|[(（]))"
)
# "1 2 very good" and "3 4 bad" are equally wide if neighbouring words are one cell.
_PHRASE = r'(\pL[^ "]*(?: +\pL[^ "]*)+)'
_PHRASES = [(rf"((?:^| ){NUMBER} +){_PHRASE}", r'\1"\2"'), (rf"^ *{_PHRASE}( +{NUMBER})", r'"\1"\2')]
# Text that is a table but for one thing done to every line: how most lines look, and what to replace.
_REPAIRS: dict[str, tuple[str, Rewrite]] = {
    "rows of an array, or points such as (3,3) 1": (
        _OPENING + r"[\[(（][\[( ]*[-+]?[\d.'\x22][^\])]*?([ ，、]|,(\D|\d{1,2}\b|\d{4}))",
        [
            *_WIDE_MARKS,
            (_OPENING + r"[\[(（]", "("),
            (r",\s*dtype=.*", ""),
            (rf"([)\]）]){_ARROW}|([)\]）]),?\s*\w+\s*=", r"\1\3 "),
            (r"(,.*[)\]）])\s+([^,;)\]#\s])", r"\1,\2"),
            ("'", '"'),
            (r"[\[\]()（）]", ""),
            (r"^[, ]+|[,; ]+$", ""),
        ],
    ),
    "a class behind a colon or an arrow, as in 3,3:1": (
        rf"^\s*({_POINT}{_ARROW}{_CLASS}|{_CLASS}{_ARROW}{_POINT})\s*$",
        [*_WIDE_MARKS, (f"(,.*){_ARROW}", r"\1,"), (f"{_ARROW}(.*,)", r",\2"), (_ARROW, " ")],
    ),
    "each cell named, as in x1=3, x2=3, y=1": (
        rf"^\s*(\w+ *= *{NUMBER}[,，\s]+){{2,}}\w+ *=",
        [*_WIDE_MARKS, (r"\w+ *= *", "")],
    ),
    "MATLAB's semicolons": (r"^[^;]*[ ,\t][^;]*;$", [(r"^(\w+\s*=\s*)?\[|\]?;?$", "")]),
    "lines that Excel quoted whole": (
        r'^"(([^"]|"")*[,;\t]){2}([^"]|"")*"$',
        [('^"(.*)"$', r"\1"), ('""', '"')],
    ),
    "a Chinese keyboard's commas": (
        r"\d\s*[，、；]\s*[-+\d]|^[^,;\t]*(\d[，、；]|[，、；][-+]?\d)[^,;\t]*$",
        _WIDE_MARKS,
    ),
}


def repaired(lines: Lines) -> Lines:
    # If any row starts with a bare number, "- 3" and "(3)" are negative numbers.
    if lines.mostly(_LIST_MARK) and not any(re.match(r" *+[-+]?[\d.]*\d[,， ]", t) for t in lines.sample):
        lines = lines.rewritten([(_LIST_MARK, r"\1\2")])
    for look, rewrite in _REPAIRS.values():
        if lines.mostly(look):
            return lines.rewritten(rewrite)
    if _has_mixed_marks(lines):
        return lines.rewritten([(r"[,;|]", " ")])
    # Someone who types may hit a semicolon for a comma, or switch keyboards for a line or two.
    sample = lines.sample
    if ";" in "".join(sample) and any(re.fullmatch(rf"({NUMBER} *, *){{2,}}[^,;]+", text) for text in sample):
        lines = _if_more_even(lines, [(r"(\d);", r"\1,")], "comma")
    if not "".join(sample).isascii() and 2 * Trial(sample, "comma").alike > len(sample):
        lines = _if_more_even(lines, _WIDE_MARKS, "comma")
    return lines


def _has_mixed_marks(lines: Lines) -> bool:
    """As in "3.5,3 1", where the comma cannot be a decimal mark."""
    parted = [re.split(r"[\s;|]+", text.strip(" \t;|")) for text in lines.sample]
    no_numbers = (part for parts in parted if len(parts) > 1 for part in parts if not is_number(part))
    is_common = 4 * sum(all(map(is_number, part.split(","))) for part in no_numbers) > len(parted)
    return is_common and len(parted[0]) > 1 and lines.mostly(rf"^\s*({NUMBER}[,;|\s]+)+\S+\s*$")


def with_plain_blanks(lines: Lines) -> Lines:
    """Spaces alone between the cells, no comment behind them, and double quotes around those that hold a space."""
    text = lines.text.replace(b'\\"', b'""')
    for blank in "\t\f\v\xa0\u3000":
        text = text.replace(blank.encode(), b"  ")
    lines = Lines(text)
    if b"#" in text or b"'" in text:
        lines = lines.rewritten(SINGLE_QUOTES + _END_COMMENT)
    # Unless most lines have a phrase, one that then fits is likelier prose, such as "Source: UCI 2020".
    are_usual = any(lines.mostly(pattern) for pattern, _ in _PHRASES)
    return _if_more_even(lines, _PHRASES, "space", fewest=1 if are_usual else 2)


def _if_more_even(lines: Lines, rewrite: Rewrite, separator: str, fewest: int = 1) -> Lines:
    """Rewritten, if at least `fewest` more lines of the sample are then equally wide."""
    tried = Lines("\n".join(lines.sample).encode()).rewritten(rewrite)
    gain = Trial(tried.text.decode().split("\n"), separator).alike - Trial(lines.sample, separator).alike
    return lines.rewritten(rewrite) if gain >= fewest else lines


def one_row_a_line(text: bytes) -> bytes:
    """A nested list or a MATLAB matrix may have many rows on a line. The most deeply bracketed gaps part them."""
    if re.match(rb"\s*+\{\s*+\{ *+[-+.\d]", text):  # as C and Java write it
        text = text.translate(bytes.maketrans(b"{}", b"[]"))
    if re.fullmatch(rb"\s*+(?:(?:[-+.\d]++[ ,]++){2,}+[-+.\d]++ *+(?:; *+|\s*+\Z)){2,}+\s*+", text):
        return re.sub(rb"; *", b"\n", text)  # MATLAB's rows without its brackets
    if one_pair := re.fullmatch(rb"(\s*+)(?:\w++ *+= *+)?\[([^\[\];\n]*+\n[^\[\];]*+)\];?\s*+", text):
        return one_pair[1] + one_pair[2]  # in MATLAB, a new line is enough to start a row
    if not re.match(rb"\s*+(\w++ *+= *+[\w.]*+[\[(]|[\w.]*+[\[(]([\[(]|.*+\s*+$))", text):
        return text
    # The brackets that close before a gap, the blanks in it, and the brackets that open after it.
    gap = rb"((?<![\])])[\])]++) *+,?(\s*+)(?=([\[(]++))"
    deepest = max((min(len(shut), len(opened)) for shut, _, opened in re.findall(gap, text)), default=0)

    def parted(found: re.Match[bytes]) -> bytes:
        return found[0] + b"\n" * (min(len(found[1]), len(found[3])) == deepest and b"\n" not in found[2])

    return re.sub(rb";(?= *+[-+.\d])", b"\n[", re.sub(gap, parted, text))
