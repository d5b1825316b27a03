"""A Chinese reader meets none of our English."""

import json
import re

import pytest

from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.english import english_among
from tests.oracles import sample
from tests.pages.screen import at, legend, shows_run, verdict
from tests.pages.widgets import options_of


@pytest.fixture
def reader(arrive):
    return arrive(f"?{link_query(Setup({'runs': 3, 'max_updates': 100}), 0)}", locale="zh-CN")


def english(visitor):
    texts = [line for line in visitor.text.splitlines() if not line.startswith("\\begin")]  # formulas
    for part in visitor.parts.values():
        texts += [str(getattr(part.proto, name, "")) for name in ("label", "help", "placeholder")]
        texts += options_of(part.proto) if hasattr(part.proto, "options") else []
    assert len(texts) > 20
    return english_among(texts)


def english_in_the_player(visitor):
    spec, shown = visitor.scene, at(visitor)
    texts = [*spec["words"].values(), *spec["verdict"]["parts"], *legend(visitor), shown["sentence"]]
    texts += [*shown["facts"], *shown["keys"], *shown["texts"], *titles_in(spec["tabs"], spec["readouts"])]
    return english_among(re.sub(r"\{\w+\}", "", each) for each in texts)


def titles_in(*parts):
    return re.findall(r'"(?:title|label|help)": "(.*?)"', json.dumps(parts, ensure_ascii=False))


def test_the_language_follows_the_browser_and_has_a_switch(arrive):
    visitor = arrive(locale="zh-CN")
    assert verdict(visitor) == "线性可分 · 更新 70 次后收敛 · 上界 2,060"
    assert "样本 1 (2.6487, 4.5192) 属于 +1" in at(visitor, 1)["sentence"]
    visitor.choose("算法", "口袋算法").choose("数据", "上传").upload({"empty.csv": b"a,b,c\n"})
    assert "没有样本" in visitor.alerts
    assert "no rows of data" in visitor.press("English").alerts
    assert visitor.value("Algorithm", "button_group") == ["Pocket"]
    shows_run(visitor, *sample("data1"), algorithm="pocket")


def test_every_page_and_experiment(reader):
    found = set()
    for link in reader.every("page_link"):
        found |= english(reader.go(link.proto.page)) | english_in_the_player(reader)
    for title in options_of(reader.go("Experiments").find("实验", "button_group").proto):
        found |= english(reader.choose("实验", title))
    for tab in reader.go("Data").every("tab"):
        found |= english(reader.open_tab(tab.proto.label))
    assert not found


def test_every_fold_and_source_and_the_dialog(reader):
    for fold in reader.every("expandable"):
        reader.unfold(fold.proto.label)
    found = set()
    for source in options_of(reader.find("数据", "button_group").proto):
        found |= english(reader.choose("数据", source))
    assert "学习率 η 必须是 1e-9 到 1e9 之间的数" in reader.enter("学习率 η", -1).alerts
    assert not found | english(reader.choose("数据", "示例").send("share", step=0).catch_up())
