"""What column names and stock words mean."""

import re

from pla_lab.data.tables.spelling import folded


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABEL_WORDS = _words(
    "label labels class classes target outcome diagnosis species survived "
    "标签 標籤 类别 類別 分类 类标 好瓜 ラベル класс"
)
LIKELY_LABEL_WORDS = _words(
    "y result response output category variety type kind status churn quality group decision "
    "admit admitted purchased 结果 类型 种类 品种"
)
IDENTIFIER_WORDS = _words("id uid uuid rowid rownames rownumber 编号 序号 学号 行号 編號 序號 工号 番号")
# These also name measurements ("index", "number"), so the values must look like a count as well.
COUNTER_WORDS = _words(
    "# № i no nr num number index idx row line obs observation sample case record serial sn sno "
    "item instance entry patient subject participant student example point 样本 样例 索引"
)
SEX_WORDS = _words("sex gender 性别")
DATE_WORDS = _words("date datetime timestamp 日期")
PLUS_WORDS = _words("+ 正 正类 正類 正例 正样本 正樣本 阳性")
NEGATIVE_WORDS = _words("- no n false f neg negative 否 负 负类 反例")
SUMMARY_WORDS = _words("total totals sum mean average avg 合计 总计 平均 平均值 均值")

_UNIT = re.compile(
    r"[(\[（].*[)\]）]|units?:?|单位|[-–—%°]|°?[cf]|[kcmµμn]?(?:m|g|s|l|v|w|hz|pa)[23²³]?(?:/\w+)?"
    r"|in|ft|lbs?|min|h|years?|days?|deg|usd|eur|厘米|毫米|米|千克|克|秒"
)


def name_words(name: str) -> list[str]:
    """Splits "PassengerId" and "passenger_id" into ["passenger", "id"]."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[a-z]+|[^\W\d_a-z]+|#", folded(spaced))


def is_unit(cell: str) -> bool:
    return bool(_UNIT.fullmatch(cell.casefold()))
