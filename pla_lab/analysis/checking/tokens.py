"""The numbers in a program's printed output, each with the name that stands before it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite
from typing import Literal

from pla_core import InputError

Role = Literal["weight", "bias", "other"]

ROLES: dict[Role, re.Pattern[str]] = {
    "bias": re.compile(r"(\w+_)?(b|bias|intercept|offset)(_\w*|\d*)(\W.*)?|.*(偏置|偏差|截距).*", re.I),
    "weight": re.compile(
        r"(\w+_)?(w|weights?|coef|theta|th|θ|ω)(_\w*|\d*)(\W.*)?|.*(权重|权值|权向量).*", re.I
    ),
}
# These wrap a value, or stand between it and its name.
WRAPPERS = re.compile(r"(np|numpy|torch|array|tensor|matrix|mat|dtype|float\d*|int\d*|is|are|为|是)", re.I)
TOKEN = re.compile(
    r"(?P<number>(?:[-+] ?)?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))"
    r"|(?P<name>[A-Za-zα-ω_][A-Za-zα-ω_0-9]*(?:\^?[(\[][^\s()\[\],]+[)\]](?= *[=:]))?|[^\W\d]+?(?![^\W\da-zA-Zα-ω]))"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<newline>\n)"
)
NEXT_OPENS = re.compile(r"[\s,]*(array|tensor)?[(\[]")
CELL_BREAK = r"(?![^(\[]{0,400}[)\]])"  # not inside brackets


@dataclass(frozen=True)
class Number:
    value: float
    radius: float  # half a unit of its last digit
    whole: bool  # no digit follows a decimal point, so trailing zeros may have been left off


@dataclass
class Group:
    """Numbers that stand together, after one name or none."""

    name: str
    role: Role | None
    row: int  # brackets can join lines into one row, and a nested list can split one
    line: int
    bracketed: bool = False
    numbers: list[Number] = field(default_factory=list)


def role_of(name: str) -> Role:
    return next((role for role, names in ROLES.items() if names.fullmatch(name)), "other")


def number(text: str) -> Number:
    """
    >>> number("-2.50"), number("3e2").radius, number("1/4").value
    (Number(value=-2.5, radius=0.005, whole=False), 50.0, 0.25)
    """
    top, _, bottom = text.replace(" ", "").partition("/")
    value = float(top) / float(bottom or 1)
    digits, _, power = top.lower().partition("e")
    if not isfinite(value) or abs(value) > 1e100 or abs(float(power or 0)) > 300:
        raise InputError("{text} is too large or too small to be a weight.", text=text[:30])
    if bottom:
        return Number(value, 0.0, False)
    decimals = len(digits.partition(".")[2])
    if decimals or power:
        return Number(value, 0.5 * 10.0 ** (int(power or 0) - decimals), False)
    # numpy writes "1." for a number that is whole to all the digits it prints.
    return Number(value, 0.005 if "." in digits else 0.499, True)


def normalized(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.removeprefix("\ufeff")).translate({0x2212: "-", 0x2013: "-"})
    return "\n".join(_with_headings(plain.splitlines()))


def _with_headings(lines: list[str]) -> Iterator[str]:
    """A table's cells are rewritten as "heading = cell"."""
    headings: list[str] = []
    between = ""
    for line in lines:
        split_at = next((each for each in (r"\|", "\t", ";", ",") if re.search(each, line)), r"\s+")
        cells = _cells(line, split_at)
        names = [cell for cell in cells if cell and not re.match(r"[-+(\[.\d]|.*[=:]", cell)]
        if len(names) == len([*filter(None, cells)]) > 1 and "weight" in map(role_of, names):
            headings, between = [_as_name(cell, place) for place, cell in enumerate(cells)], split_at
            yield ""
        elif headings and 0 <= len(cells := _cells(line, between)) - len(headings) <= 1:
            # pandas prints an index column, which has no heading.
            yield " ".join(map("{} = {}".format, headings, cells[-len(headings) :]))
        else:
            yield line


def _cells(line: str, between: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(between + CELL_BREAK, line.strip(" "))]


def _as_name(heading: str, place: int) -> str:
    return {"weight": f"w{place}", "bias": "b", "other": "other"}[role_of(heading)]


def groups(text: str, width: int) -> list[Group]:
    """`text` is `normalized`. A list inside a list is a row of its own if it holds `width` numbers or more."""
    found = [Group("", None, 1, 1)]
    depth, line, title = 0, 1, ""

    def begin(name: str, rows_on: int = 0) -> None:
        found.append(Group(name, role_of(name) if name else None, found[-1].row + rows_on, line))

    for token in TOKEN.finditer(text):
        kind, word, group = token.lastgroup, token[0], found[-1]
        if kind == "number":
            if group.role == "other" and group.numbers and not (group.bracketed and depth):
                begin("")  # "epoch 3: 1 2 3"
            found[-1].numbers.append(number(word))
            found[-1].bracketed |= depth > 0
        elif kind == "name" and word.lower() in ("nan", "inf"):
            raise InputError("Line {line} holds {word}, so the weights overflowed.", line=line, word=word)
        elif kind == "name" and not WRAPPERS.fullmatch(word):
            title = ""
            begin(word)
        elif kind == "open":
            depth += 1
        elif kind == "close" and depth:
            depth -= 1
            if depth == 1 and len(group.numbers) >= max(2, width) and NEXT_OPENS.match(text, token.end()):
                begin(group.name, 1)
        elif kind == "newline":
            line += 1
            if not depth:
                # A name that ends its line is the title of the lines beneath it.
                title = group.name if group.role in ROLES and not group.numbers else title
                begin(title, 1)
    return [group for group in found if group.numbers]
