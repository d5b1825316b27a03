import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pla_lab
from pla_lab.commands.arguments import parse
from pla_lab.commands.check import _option
from pla_lab.session.saving import link_query, save
from pla_lab.session.session import Session
from tests.oracles import sample
from tests.readouts import csv_of
from tests.server import APP, ROOT
from tests.session.acts import session_with

DATA1 = ROOT / "data" / "data1.csv"


def app_with(module, assignment):
    """The command, with one of its waits cut short."""
    return [*APP[:-1], f"import pla_lab.{module} as module; module.{assignment}; {APP[-1]}"]


def test_fit_data1(result, command):
    fit = result("fit", DATA1)
    assert [fit[key] for key in ("updates", "stop", "last_row", "w", "b")] == [
        70,
        "converged",
        19,
        [-32.2687, 26.5279],
        14,
    ]
    assert (fit["rho"], fit["bound"]) == pytest.approx((0.25399, 2060.33), rel=1e-5)
    assert (fit["alpha"], fit["test_error"]) == (None, None)
    assert "converges in 70 updates; bound 2,060" in command("fit", DATA1)[1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--sample xor", "Not separable; PLA never settles"),
        ("--sample xor --rule mira --max-updates 9", "Not separable; MIRA never settles"),
        ("--sample xor --rule adaline --threshold 1 --rate 0.1 --max-updates 9", "; Adaline never settles"),
        ("--sample data1 --max-updates 9", "Separable, but the budget ran out"),
        ("--sample and --x0 0", "Not separable through the origin"),
        ("--sample or --x0 0 --zero negative", "only because a score of zero"),
        ("--sample overlap --order sampled --patience 3", "Stopped by patience"),
        ("--sample xor --algorithm dual --kernel poly", "Separable with this kernel"),
    ],
)
def test_verdicts(command, options, words):
    assert words in command("fit", *options.split())[1]


@pytest.mark.parametrize(
    "options",
    ["--standardize", "--multiply 0.25", "--unit-rows", "--standardize --unit-rows --multiply 3 --x0 2"],
)
def test_weights_are_in_the_files_own_units(result, options):
    X, y = sample("data1")
    Path("moved.csv").write_bytes(csv_of(X * [1, 5] + 3, y))
    fit = result("fit", "moved.csv", "--max-updates", 10**6, *options.split())
    assert (np.sign((X * [1, 5] + 3) @ fit["w"] + fit["b"]) == y).all()


def test_scaling_is_fitted_on_the_training_rows_only(result):
    X, y = sample("data1")
    far = X[::-1] * 1.5
    Path("test.csv").write_bytes(csv_of(far, y[::-1]))
    fit = result("fit", DATA1, "--standardize", "--test", "test.csv")
    peer = make_pipeline(StandardScaler(), Perceptron(tol=None, shuffle=False)).fit(X, y)
    np.testing.assert_allclose(far @ fit["w"] + fit["b"], peer.decision_function(far))
    assert 0 < fit["test_error"] == pytest.approx(1 - peer.score(far, y[::-1]))


@pytest.mark.parametrize("option", ["--standardize", "--unit-rows"])
def test_scaling_opens_no_gap_between_points_on_one_line(result, option):
    for first, middle in ((19, 20), (2, 8), (3, 11), (7, 26)):
        rows = [
            f"{2000 + step / 10:.1f},{(4 + 3 * step) / 10:.1f},{y}"
            for step, y in ((first, 1), (middle, -1), (29, 1))
        ]
        Path("line.csv").write_text("\n".join(rows))
        assert result("fit", "line.csv", option, "--max-updates", 5)["separable"] is False


def test_alpha_has_the_digits_of_the_weights(command):
    out = command("fit", ROOT / "data" / "li_hang.csv", "--algorithm", "dual", "--rate", 1234567)[1]
    assert "row 1: 2469134, row 3: 6172835" in out


@pytest.mark.parametrize(
    ("name", "value"), [("start", (0.1234567891, -1e-05, 1234567.0)), ("rate", 1 / 3), ("positive", ">50 K")]
)
def test_an_option_that_check_prints_can_be_pasted(name, value):
    assert getattr(parse(["fit", *shlex.split(_option(name, value))]), name) == value


def test_a_random_start_gets_its_own_bound(result):
    fit = result("fit", "--sample", "li_hang", "--init", "random", "--rate", 0.001, "--seed", 1)
    assert (fit["R"] / fit["rho"]) ** 2 < fit["updates"] <= fit["bound"]


def test_a_target_may_start_with_a_minus(result):
    assert result("fit", "--target", "-0.5,1,0")["b"] < 0


def test_a_holdout_follows_the_split_seed_alone_as_on_the_page(result):
    first, again, other = (
        result("fit", "--sample", "overlap", "--holdout", 0.25, *seed)
        for seed in ([], ["--seed", 3], ["--split-seed", 3])
    )
    assert first == again != other
    assert (first["rows"], first["train_rows"]) == (120, 90)
    assert first["test_error"] == session_with(sample="overlap", holdout=0.25, seed=3).report().test_error


def test_a_saved_set_up_or_a_link_runs_and_takes_further_options(result):
    session = session_with("Dual_form", sample="li_hang", rate=0.5)
    Path("saved.json").write_bytes(save(session.setup))
    Path("link.txt").write_text(
        f"See http://host/lab/Dual_form?{link_query(session.setup, 0)} \r\n", "utf-16"
    )
    for name in ("saved.json", "link.txt"):
        assert result("fit", "--open", name)["alpha"] == [1, 0, 2.5]
        assert result("fit", "--open", name, "--rate", 2, "--algorithm", "pla")["b"] == -6


def test_test_and_prediction_files_have_reading_options_of_their_own(result):
    Path("train.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    Path("other.csv").write_text("1,250;1,250;-1\n2,250;1,250;1\n")
    own = ["--separator", "comma", "--test-separator", "semicolon", "--test-decimal", ","]
    own += ["--predict-separator", "semicolon", "--predict-decimal", ","]
    fit = result("fit", "train.csv", "--test", "other.csv", "--predict", "other.csv", *own)
    assert (fit["test_error"], fit["predictions"]["score"]) == (0, [-0.5, 0.5])


def test_predictions_can_be_saved_in_a_file(command):
    Path("new.csv").write_text("x1,x2\n5,5\n")
    code, out, _ = command("fit", "--sample", "li_hang", "--predict", "new.csv", "--output", "out.csv")
    assert (code, "Verdict" in out) == (0, True)
    assert pd.read_csv("out.csv").iloc[0].tolist() == [5, 5, 7, 1]
    assert sorted(path.name for path in Path().iterdir()) == ["new.csv", "out.csv"]


@pytest.mark.parametrize(
    "option", ["fit --html no/run.html", "repeat --csv .", "fit --predict x --output no/x.csv"]
)
def test_an_unwritable_output_is_found_before_the_work(command, monkeypatch, option):
    monkeypatch.setattr(Session, "original", lambda _: pytest.fail("the work began"))
    code, _, err = command(*option.split(), "--sample", "xor")
    assert (code, "Cannot write" in err) == (2, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and a limit on the size of files")
@pytest.mark.parametrize(
    ("shell", "code", "message"),
    [
        ('set -o pipefail; "$@" | true', 141, ""),
        ('"$@" > /dev/full', 2, "pla-lab: Cannot write the output: No space left on device.\n"),
        ('ulimit -f 1; "$@" --html run.html', 2, "pla-lab: Cannot write run.html: File too large.\n"),
    ],
)
def test_a_closed_pipe_and_a_full_disk_give_no_traceback_and_lose_nothing(tmp_path, shell, code, message):
    (tmp_path / "run.html").write_text("earlier")
    words = ["bash", "-c", shell, "pla-lab", *APP, "fit", "--sample", "and"]
    done = subprocess.run(
        words, cwd=tmp_path, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
    )
    assert (done.returncode, done.stderr) == (code, message)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_ctrl_c_during_the_imports_is_a_cancellation(tmp_path):
    (tmp_path / "numpy.py").write_text("raise KeyboardInterrupt")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    done = subprocess.run([*APP, "fit", "--sample", "and"], capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (130, "pla-lab: cancelled\n")


def test_predictions_keep_every_row_and_use_class_names(command):
    Path("new.csv").write_text(
        "petal width,petal length,sepal width,sepal length\n0.2,1.4,3.5,5.1\n,1,1,1\n2,5,3,6\n"
    )
    code, out, summary = command("fit", "--sample", "iris", "--predict", "new.csv")
    assert (code, "Verdict" in summary) == (0, True)
    assert pd.read_csv(io.StringIO(out))["prediction"].fillna("").tolist() == ["setosa", "", "the rest"]


def test_html_is_written_in_the_chosen_language_but_never_over_the_input(command):
    assert command("fit", DATA1, "--html", "run.html", "--language", "zh_CN")[0] == 0
    assert "<title>感知机实验室</title>" in Path("run.html").read_text("utf-8")
    Path("mine.csv").write_bytes(DATA1.read_bytes())
    assert command("fit", "mine.csv", "--html", "mine.csv")[0] == 2
    assert Path("mine.csv").read_bytes() == DATA1.read_bytes()


def test_a_sweep_and_a_comparison_are_repeats_side_by_side(result):
    options = ["--sample", "overlap", "--order", "reshuffled", "--runs", 5, "--folds", 3]
    alone = result("repeat", *options, "--epochs", 2, "--algorithm", "averaged", "--curves", "curves.csv")
    swept = result("sweep", *options, "--quantity", "epochs", "--values", "1,2", "--algorithm", "averaged")
    assert alone.pop("notes") == swept["notes"]
    assert swept["values"][1] == {"value": 2, "bound": None, **alone}
    assert result("compare", *options, "--epochs", 2, "--other-algorithm", "averaged")["sides"][1] == {
        "name": "Averaged",
        **alone,
    }
    assert pd.read_csv("curves.csv")["train_error"].iloc[-1] == pytest.approx(alone["train_error"]["mean"])
    assert (
        alone["cv_error"]
        == result("fit", *options[:4], *options[6:], "--epochs", 2, "--algorithm", "averaged")["cv_error"]
    )


def test_a_link_to_an_experiment_repeats_as_the_page_does(result):
    session = session_with("Experiments", runs=7, experiment_seed=2)
    Path("link.txt").write_text(f"http://host/Experiments?{link_query(session.setup, 0)}")
    assert (
        result("repeat", "--open", "link.txt")["updates"]["mean"]
        == session.repetition().run(7).repeats.updates.mean()
    )
    assert result("fit", "--open", "link.txt")["updates"] == 70


def test_a_repeated_run_replays_with_fit(result):
    options = [
        "--shape",
        "line",
        "--noise",
        0.1,
        "--algorithm",
        "pocket",
        "--max-updates",
        50,
        "--holdout",
        0.2,
    ]
    summary = result("repeat", *options, "--fresh", "--runs", 30, "--csv", "runs.csv")
    runs = pd.read_csv("runs.csv")
    errors = runs["test_error"]
    assert summary["test_error"] == pytest.approx(
        {"mean": errors.mean(), "se": errors.sem(), "median": errors.median()}
    )
    assert summary["unconverged"] == (runs["converged"] == 0).sum() > 0
    seed = runs["seed"][7]
    fit = result("fit", *options, "--seed", seed, "--data-seed", seed, "--split-seed", 0)
    assert (fit["test_error"], fit["b"]) == (errors[7], runs["w0"][7])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit missing.csv", "Cannot read missing.csv"),
        ("fit .", "Cannot read"),
        ("fit", "one source of data"),
        ("fitt", "invalid choice"),
        ("fit --sample xor --rate -1", "rate must be"),
        ("fit --sample xor --order best", "invalid choice"),
        ("fit --sample xor --patience 3", "--order sampled"),
        ("fit --sample xor --max-updates 99999999999", "--max-updates must be"),
        ("repeat --sample xor --order random --runs 100000 --max-updates 1000000", "Lower the runs to"),
        ("fit --shape xor --dimension 5", "--shape line or blobs"),
        ("repeat --sample xor --fresh", "generated data"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(command, monkeypatch, words, cause):
    monkeypatch.setattr("pla_lab.analysis.clock.SETTLING", 0.05)
    code, out, err = command(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits on memory and time")
@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("fit --shape line --points 1000000 --dimension 500", "limit"),
        ("fit --shape line --points 1000000 --noise 0.1 --max-updates 10000000", "is 100,000 updates"),
        ("repeat --shape line --points 1000000 --dimension 10 --fresh --runs 100000", "limit"),
        ("fit --shape line --points 100000 --noise 0.1 --algorithm pocket", ""),
    ],
)
def test_under_a_cap_on_memory_and_time(words, refusal):
    app = app_with("analysis.clock", "SETTLING = 0.3")
    capped = ["bash", "-c", 'ulimit -v 1500000 -t 60; exec "$@"', "capped", *app, *words.split()]
    done = subprocess.run(
        capped, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
    assert (done.returncode, refusal in done.stderr) == (2 if refusal else 0, True), done.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_can_cancel():
    ours, theirs = os.openpty()
    words = ["repeat", "--sample", "overlap", "--order", "random", "--runs", "100000"]
    with subprocess.Popen(
        [*app_with("commands.terminal", "QUIET_SECONDS = 0"), *words],
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        assert b"Ctrl-C cancels" in os.read(ours, 200)
        process.send_signal(signal.SIGINT)
    os.close(ours)
    assert process.returncode == 130


def test_cross_validation_is_the_same_in_python(result):
    X, y = load_iris(return_X_y=True)
    errors = pla_lab.cross_validate(X, y, folds=5, multiclass=True, epochs=3, standardize=True, split_seed=2)
    options = "--sample iris --folds 5 --multiclass --epochs 3 --standardize --split-seed 2"
    assert 0 < errors.mean() == result("fit", *options.split())["cv_error"]


def test_a_class_name_in_an_option_stays_text_in_a_shell():
    option = _option("positive", '$5 or `more`, it\'s "rich"')
    echoed = subprocess.run(["bash", "-c", f"printf %s {option}"], capture_output=True, text=True, check=True)
    assert echoed.stdout == '--positive=$5 or `more`, it\'s "rich"'
