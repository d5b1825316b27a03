"""Answers from plain loops, checked."""

import json

import numpy as np
import pytest

from pla_core import InputError, train
from pla_lab import check
from pla_lab.commands.main import main
from tests.checking.students import KINDS, data, homework, printed, program
from tests.oracles import LI_HANG, sample

DATA1, AND = sample("data1"), sample("and")


@pytest.fixture
def short_search(monkeypatch):
    """For answers that nothing explains, where only what is said of them is tested."""
    monkeypatch.setattr("pla_lab.analysis.checking.search.SMALL_DATA_WORK", 50_000)


def answer_of(quirks, X=DATA1[0], y=DATA1[1], **how):
    weights, trace = program(X, y, quirks, **{"epochs": 500} | how)
    return {"weights": " ".join(f"{each:.4f}" for each in weights), "updates": len(trace)}


@pytest.mark.parametrize(
    ("quirks", "how", "options", "slips"),
    [
        ([], {}, {}, []),
        (["first"], {}, {"order": "first"}, []),
        (["zero-positive"], {}, {"zero": "positive"}, []),
        (["swapped"], {}, {"positive": "-1"}, []),
        (["threshold"], {}, {"x0": -1}, []),
        (["header"], {}, {"header": "yes"}, []),
        (["ones"], {}, {"start": (1, 1, 1)}, []),
        (["averaged"], {}, {"algorithm": "averaged"}, []),
        (["no-bias"], {"epochs": 5}, {"x0": 0, "epochs": 5}, []),
        (["pocket"], {"epochs": 10}, {"algorithm": "pocket", "epochs": 10}, []),
        ([], {"rate": 0.37, "epochs": 3}, {"rate": 0.37, "epochs": 3}, []),
        (["truncated-score"], {}, {}, ["truncated-score"]),
        (["bias-frozen"], {"epochs": 5}, {"epochs": 5}, ["bias-frozen"]),
        (["bias-without-rate"], {"rate": 0.1}, {"rate": 0.1}, ["bias-without-rate"]),
        (["labels-0-1"], {"epochs": 2}, {"epochs": 2}, ["labels-0-1"]),
        (["wrong-sign"], {"epochs": 2}, {"epochs": 2}, ["wrong-sign"]),
    ],
)
def test_each_entry_is_named(quirks, how, options, slips):
    found = check(*DATA1, **answer_of(quirks, **how))
    assert (found.explained, found.options, found.slips) == (True, options, slips)


def test_rounding_decides_a_tie_on_the_and_gate():
    found = check(*AND, rate=0.1, **answer_of(["floats"], *AND, rate=0.1))
    assert found.options == {"arithmetic": "float"}
    assert any("so small a table" in line for line in found.details)


def test_what_is_sure_is_not_changed_except_by_the_rule_that_doubles_the_rate(short_search):
    found = check(*DATA1, order="cyclic", **answer_of(["first"]))
    assert not found.explained
    assert found.possibilities[0] == {"options": {"order": "first"}, "slips": []}
    doubled = check(*DATA1, rate=0.1, **answer_of(["twice"], rate=0.1))
    assert doubled.options == {"rate": 0.2}
    assert "(y − ŷ)" in doubled.sentence


def test_few_digits_do_not_prove_a_cause(short_search):
    weights, _ = program(*DATA1, ["first"], epochs=500)
    found = check(*DATA1, weights=", ".join(f"{each:.0f}" for each in weights))
    assert not found.explained
    assert {"options": {"order": "first"}, "slips": []} in found.possibilities


def test_a_count_alone_lists_possibilities():
    found = check(*DATA1, updates=answer_of(["first"])["updates"])
    assert (found.explained, found.options) == (False, {})
    assert {"options": {"order": "first"}, "slips": []} in found.possibilities
    assert check(*DATA1, updates=70).explained


def test_right_weights_with_another_count(short_search):
    found = check(*DATA1, weights=answer_of([])["weights"], updates=69)
    assert not found.explained
    assert "we count 70 updates, and you 69" in found.sentence


def test_a_count_is_placed_among_runs_in_a_random_order():
    counts = np.array([train(*LI_HANG, order="random", seed=seed).updates for seed in range(1000)])
    found = check(*LI_HANG, updates=9, order="random").random_order
    assert (found["runs"], found["fewer"], found["more"]) == (1000, (counts < 9).sum(), (counts > 9).sum())


def test_unexplained_weights_have_their_mistakes_counted(short_search):
    X, y = LI_HANG
    found = check(X, y, weights="w = [0.731, -0.212], b = -1.618")
    assert (found.explained, found.mistakes) == (False, (y * (X @ [0.731, -0.212] - 1.618) <= 0).sum())


def test_a_trace_shows_where_it_leaves_our_run():
    ours, theirs = (program(*DATA1, quirks, epochs=500)[1] for quirks in ([], ["truncated-score"]))
    found = check(*DATA1, trace=theirs.round(4))
    parts = 1 + int((np.abs(ours - theirs[: len(ours)]) > 1e-6).any(axis=1).argmax())
    assert (found.slips, found.first_difference, found.first_wrong_step) == (
        ["truncated-score"],
        parts,
        parts,
    )


@pytest.mark.slow
def test_one_step_on_a_right_row_does_not_convict_a_program():
    found = check(*DATA1, trace=program(*DATA1, ["truncated-score"])[1][:3])
    assert (found.explained, found.first_wrong_step) == (False, 3)


@pytest.mark.parametrize(("quirks", "rate"), [([], 1), ([], 0.3), (["swapped"], 1), (["ones"], 0.5)])
def test_a_trace_in_any_order_is_valid(quirks, rate):
    order = np.random.default_rng(0).permutation(100)
    found = check(*DATA1, trace=program(DATA1[0][order], DATA1[1][order], quirks, rate, 500)[1].round(4))
    assert (found.explained, found.slips, found.first_wrong_step, found.mistakes) == (True, [], None, 0)
    assert found.options.get("rate", 1) == rate


FROM_ROW_2 = [[1, 4, 3], [0, 3, 2], [-1, 2, 1], [-2, 1, 0]]  # on Li Hang's points


def test_a_hand_calculation_that_never_picks_row_1_has_not_lost_it():
    found = check(*sample("li_hang"), trace=FROM_ROW_2)
    assert (found.explained, found.options) == (True, {})
    X, y = DATA1
    assert check(X, y, trace=program(X[1:], y[1:], [])[1]).options == {"header": "yes"}


@pytest.mark.parametrize(("kept", "right"), [(0, False), (1, False), (3, True)])
def test_a_pocket_in_its_own_order_has_to_keep_the_best_line(short_search, kept, right):
    found = check(*sample("li_hang"), trace=FROM_ROW_2, weights=FROM_ROW_2[kept], algorithm="pocket")
    assert found.explained == right


def test_a_hand_calculation_may_go_on_from_its_rounded_numbers():
    X, y = DATA1
    w, trace = np.zeros(3), []
    for row in train(X, y).picks[:30]:
        w = np.round(w + y[row] * np.append(1, X[row]), 2)
        trace.append(w)
    found = check(X, y, trace=trace)
    assert (found.explained, found.first_wrong_step) == (True, None)


@pytest.mark.parametrize(
    ("last", "words"),
    [("-1 1 0", "no update on a mistake gives"), ("1 5 5", "row 1, which was already right")],
)
def test_the_first_wrong_step_of_a_hand_calculation(short_search, last, words):
    found = check(*LI_HANG, trace=f"0 0 0\n1 3 3\n0 2 2\n{last}")
    assert (found.explained, found.first_difference, found.first_wrong_step) == (False, 3, 3)
    assert words in found.sentence
    assert "Row 3 (1, 1) is −1 and scores 4, so w = (2, 2), b = 0 becomes w = (1, 1), b = −1." in str(found)


def test_either_side_of_a_tie_is_accepted_and_explained():
    found = check(*AND, trace=program(*AND, ["zero-negative"])[1])
    assert (found.options, found.first_wrong_step) == ({"zero": "negative"}, None)
    assert "A score of 0 is a tie" in str(found)


@pytest.mark.slow
def test_a_trace_of_one_row_for_each_epoch():
    rows = [program(*DATA1, ["epochs"], 0.1, epochs)[0] for epochs in range(1, 6)]
    assert check(*DATA1, trace=np.round(rows, 5)).options == {"rate": 0.1, "epochs": 5}


def test_weights_on_standardized_features_in_either_units():
    X, y = DATA1
    b, *w = trained = program((X - X.mean(axis=0)) / X.std(axis=0), y)[0]
    raw = w / X.std(axis=0)
    for weights in (trained, [b - raw @ X.mean(axis=0), *raw]):
        found = check(X, y, weights=np.round(weights, 5), standardize=True)
        assert (found.explained, found.options) == (True, {})


def test_answers_that_are_not_one_vector_are_refused():
    with pytest.raises(InputError, match="one weight vector"):
        check(*LI_HANG, updates=3, algorithm="voted")


def test_the_search_reports_progress_and_can_be_cancelled():
    shares = []

    def cancel_midway(share):
        shares.append(share)
        if share > 0.02:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(*DATA1, weights="3.1416, -27.1828, 16.1803", progress=cancel_midway)
    assert len(shares) > 2 and shares == sorted(shares)


@pytest.mark.slow
def test_a_thorough_search_goes_past_the_usual_limit(monkeypatch):
    monkeypatch.setattr("pla_lab.analysis.checking.search.SMALL_DATA_WORK", 0)
    answer = answer_of(["first", "ones"], rate=0.5)
    assert not check(*DATA1, **answer).search_complete
    assert check(*DATA1, **answer, thorough=True).options == {
        "order": "first",
        "rate": 0.5,
        "start": (1, 1, 1),
    }


def test_the_command(tmp_path, capsys):
    trace = tmp_path / "trace.txt"
    trace.write_text("\n".join(map(str, program(*DATA1, ["first"], epochs=500)[1])), "utf-16")
    assert main(["check", "--sample", "data1", "--trace", str(trace), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["options"] == {"order": "first"}
    assert main(["check", "--sample", "data1", "--weights", "-32.27,26.53,14"]) == 0
    assert capsys.readouterr().out.startswith("Right: these settings give your weights")
    assert main(["check", "--sample", "data1"]) == 2


def reproduces(X, y, found, answer, handed_in):
    """The options that were found, run by `train`, give the student's weights."""
    options = {"rate": handed_in.get("rate", 1)} | found.options
    rows, sign = slice(int(bool(options.pop("header", 0))), None), -1 if options.pop("positive", 0) else 1
    run = train(X[rows], sign * y[rows], **options)
    results = (run.result, np.append(run.b, run.w))
    return any(np.allclose(each[-len(answer) :], answer, atol=1e-4) for each in results)


@pytest.mark.slow
def test_nearly_all_plain_loops_are_explained_by_something_that_gives_their_numbers():
    seeds, explained = range(40), 0
    for seed in seeds:
        X, y, quirks, answer, handed_in = homework(seed)
        found = check(X, y, **handed_in)
        explained += found.explained
        if found.slips:
            assert set(found.slips) <= set(quirks), seed
        elif found.explained and "weights" in handed_in and "b added last" not in found.sentence:
            assert reproduces(X, y, found, answer, handed_in), seed
    assert explained >= 0.95 * len(seeds)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "digits"), [*zip(KINDS, [1, 1, 1, 4, 1], strict=True)])
def test_random_weights_are_never_explained(kind, digits):
    """Few digits are the likeliest to match by luck."""
    rng = np.random.default_rng(KINDS.index(kind))
    X, y = data(rng, kind)
    assert not check(X, y, weights=printed(rng.normal(size=X.shape[1] + 1) * 5, rng, digits)).explained
