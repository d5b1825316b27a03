"""A setting that was made for other data is never a dead end."""

import pytest

from tests.session.acts import session_with


@pytest.mark.parametrize("made_for_three", [{"row_order": (3, 1, 2)}, {"start": (1, 2, 3)}])
def test_the_refusal_offers_a_run_without_it(made_for_three):
    session = session_with(sample="li_hang", **made_for_three)
    session.setup.change(sample="iris")
    (offer,) = session.outcome().offers
    session.apply({"type": "set", "changes": offer.changes})
    assert session.outcome().run.picks.tolist() == session_with(sample="iris").report().run.picks.tolist()
