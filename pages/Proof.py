"""Why the perceptron stops, or why it cannot."""

from pla_lab.ui.explanations import explain_proof
from pla_lab.ui.frame import open_page
from pla_lab.ui.stage import play

play(open_page("Proof"), explain_proof)
