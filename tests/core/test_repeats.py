import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pla_core import InputError, Settings, repeat, train
from tests.oracles import LI_HANG, data_sets, orders, sample, zero_rules

any_settings = st.builds(
    Settings,
    algorithm=st.sampled_from(["pla", "pocket"]),
    order=orders,
    zero=zero_rules,
    init=st.sampled_from(["zero", "random"]),
    rate=st.sampled_from([1, 0.3]),
    max_updates=st.sampled_from([0, 7, 40]),
    patience=st.sampled_from([None, 3]),
    keep_correcting=st.booleans(),
    seed=st.integers(0, 2**32 - 1),
)


@settings(max_examples=120)
@given(data_sets(), any_settings, st.sampled_from([2, 30]))
def test_each_repeated_run_equals_the_single_run_with_its_seed(data, chosen, runs):
    test = data[0][::-1] / 2, data[1]
    many = repeat(*data, chosen, runs=runs, test=test)
    for i in range(0, runs, 3):
        run = train(*data, chosen, seed=many.seeds[i])
        assert (many.updates[i], many.converged[i]) == (run.updates, run.stop == "converged")
        assert (many.weights[i] == run.result).all()
        assert many.train_error[i] == run.result_mistakes / len(data[1])
        errors = run.errors(*test)
        assert (many.test_error[i], many.last_test_error[i]) == (errors[run.result_step], errors[-1])


def test_seeds_reproduce_and_do_not_overlap():
    first, again, other = (repeat(*sample("data1"), runs=50, order="shuffled", seed=s) for s in (0, 0, 1))
    assert first.updates.tolist() == again.updates.tolist() != other.updates.tolist()
    assert not set(first.seeds) & set(other.seeds)


def test_progress_rises_across_batches():
    shares = []
    assert len(repeat(*LI_HANG, runs=5000, order="random", progress=shares.append).updates) == 5000
    assert shares[0] == 0
    assert 0.8 < shares[-1] <= 1
    assert (np.diff(shares) >= 0).all()


def test_too_many_runs_are_refused():
    with pytest.raises(InputError, match="runs must be"):
        repeat(*LI_HANG, runs=10**9)
