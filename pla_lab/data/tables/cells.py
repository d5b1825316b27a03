"""What one cell says (a number, a missing value or a word), and how it is quoted in a message."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Missing wherever they stand. The wider set holds words that can also name a class.
NO_VALUE = {""} | word_set(
    r"? na n/a n.a. nan null <na> \n #n/a #div/0! #value! #ref! #num! #name? #null! #spill! #calc! "
    "#field! #blocked! #connect! #busy! #unknown! #getting_data <missing> <undefined> "
    # Excel translates its errors.
    "#nv #wert! #bezug! #zahl! #valeur! #nom? #nombre! #nul! #n/d #¡valor! #¡div/0! #¡ref! #¡num! #¿nombre? "
    "#valor! #valore! #rif! #nome? #núm! #n/b #waarde! #deel/0! #н/д #знач! #дел/0! #ссылка! #имя? #число!"
)
NO_NUMBER = NO_VALUE | word_set("- -- — – . / none missing inf +inf -inf infinity -infinity -nan 缺失 无")
TRUTHS = dict.fromkeys(word_set("true wahr vrai verdadero verdadeiro vero waar prawda"), 1.0)
TRUTHS |= dict.fromkeys(word_set("false falsch faux falso onwaar fałsz"), 0.0)
LABEL_WORDS = word_set(
    "label labels class classes target outcome diagnosis species survived "
    "标签 標籤 类别 類別 分类 类标 好瓜 ラベル класс"
)
# These often name a label, but may as well name a feature.
HINT_WORDS = word_set(
    "result response output category variety type kind status churn quality group decision "
    "admit admitted purchased 结果 类型 种类 品种"
)
# The first cell of a download whose columns or classes the reader would otherwise take differently.
DECLARATION = "# Perceptron Lab: the last column is the label. Positive and negative class:"
LINE_BREAK = "\x1e"  # stands for one inside a cell, so that each row is one line

COMMENT_MARKS = ("#", "%", "//")
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"  # as a program writes one

# "#1001" and "#N/A" may be cells, so a "#" counts only before a blank or another mark.
_COMMENT = re.compile(r"\s*(#([\s#=*-]|$)|%|//|```)")
_TO_ASCII = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−–—‐‑‒﹣’\xa0\u202f\u2009", "-------'   "
)
_NEGATIVE = re.compile(r"\(([\d.,' ]+)\)|([\d.,' ]+)-")  # accountants write (2) and 2-
_EXPONENT = r"(?:[eE][-+]?\d+|[dD][-+]\d+)?"
# By decimal mark: digits, perhaps grouped in thousands, then decimals and an exponent.
_SPELT = {
    ".": re.compile(r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?|\.\d+)" + _EXPONENT),
    ",": re.compile(r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?|,\d+)" + _EXPONENT),
}
_TO_PYTHON = {".": str.maketrans("dD", "ee", ", '"), ",": str.maketrans(",dD", ".ee", ". '")}
_WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥￥]?) ?([-+]?[\d.,' ]*\d) ?([%‰°℃$€£¥]?[^\W\d_]{0,4}(?:/[^\W\d_]{1,3})?)"
)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def to_number(cell: str, decimal: str = ".") -> float | None:
    """The finite number that a trimmed cell spells with this decimal mark."""
    if not cell.isascii():
        cell = cell.translate(_TO_ASCII)
    if cell.endswith((")", "-")) and (negative := _NEGATIVE.fullmatch(cell)):
        cell = "-" + (negative[1] or negative[2])
    if not _SPELT[decimal].fullmatch(cell):
        return None
    number = float(cell.translate(_TO_PYTHON[decimal]))
    return number if math.isfinite(number) else None


def split_unit(cell: str) -> tuple[str, str]:
    """Splits "$12" and "12 kg" into ("12", "$") and ("12", "kg")."""
    parts = _WITH_UNIT.fullmatch(cell.translate(_TO_ASCII))
    return (parts[1] + parts[3], parts[2] + parts[4]) if parts else (cell, "")


# Each guess at a file's layout asks about the same cells again, and a line of thousands repeats them.
_remembered = lru_cache(maxsize=4096)


@_remembered
def is_number(cell: str) -> bool:
    return bool(_SPELT["."].fullmatch(cell)) or any(to_number(cell, mark) is not None for mark in ",.")


@_remembered
def is_quantity(cell: str) -> bool:
    """Whether a trimmed cell is a number, with or without a unit."""
    return is_number(cell) or is_number(split_unit(cell)[0])


@_remembered
def is_word(cell: str) -> bool:
    return cell.casefold() not in NO_NUMBER and not is_quantity(cell)


def has_letter(cells: Iterable[str]) -> bool:
    return any(map(str.isalpha, "".join(cells)))


def is_comment(first_cell: str) -> bool:
    return bool(_COMMENT.match(first_cell))


def commonest(widths: Iterable[int]) -> tuple[int, int]:
    """The commonest width but 0, and its count. On a tie the wider wins, unless it is one endless line."""
    counts = Counter(filter(None, widths)).items()
    return max(counts, key=lambda each: (each[1], each[0] if each[0] < 2_000 else 0), default=(0, 0))


def shortest(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


def folded(text: str) -> str:
    """The form in which texts are equal when only case, spacing or character width differ."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def name_words(name: str) -> list[str]:
    """Splits "PassengerId" and "passenger_id" into ["passenger", "id"]."""
    if name[:1] == "x" and name[1:].isdecimal():  # a wide table has thousands of these
        return ["x"]
    return re.findall(r"[a-z]+|[^\W\d_a-z]+|#", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) and not is_number(text) else text


def trimmed(cell: str) -> str:
    """A cell without padding, single quotes, or the apostrophe that `defuse` adds."""
    cell = cell.strip().strip("\ufeff\u200b").strip().replace(LINE_BREAK, "\n")
    if not cell.startswith("'"):
        return cell
    if len(cell) > 1 and cell.endswith("'"):
        return cell[1:-1].strip()
    return cell[1:] if _FORMULA.match(cell) else cell


def clip(text: str, most: int = 60) -> str:
    """One short line, without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text[:most]) + "…" * (len(text) > most)


def listing(texts: Sequence[str], most: int = 8) -> str:
    return ", ".join(map(clip, texts[:most])) + ", …" * (len(texts) > most)
