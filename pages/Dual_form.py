"""Training on the Gram matrix, and kernels."""

from pla_lab.ui.explanations import explain_dual
from pla_lab.ui.frame import open_page
from pla_lab.ui.stage import play

play(open_page("Dual_form"), explain_dual)
