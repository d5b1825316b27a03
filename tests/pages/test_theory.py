from tests.pages.screen import at, verdict


def test_the_proof_states_the_bound(visitor):
    assert "reaches 1 at T = 2,060. This run: 70." in " ".join(at(visitor.go("Proof"))["facts"])


def test_xor_shows_its_witness_and_cycle_and_a_kernel_solves_it(visitor):
    shown = at(visitor.press("XOR's cycle"))
    assert "update 4 is back at the weights of update 0" in " ".join(shown["facts"])
    assert "the same point, (0.5, 0.5)" in str(visitor.scene["tabs"])
    offers = {each["label"]: each["gesture"] for each in visitor.go("Dual_form").scene["verdict"]["offers"]}
    assert "Separable with this kernel" in verdict(visitor.post(offers["Use the RBF kernel"]))
    assert at(visitor)["readouts"]["mistakes"] == "0"
