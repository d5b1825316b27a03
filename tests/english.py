import re

# Names, keys and symbols that Chinese texts use too.
# fmt: off
NAMES = {
    "PLA", "MIRA", "Adaline", "RBF", "Gram", "CSV", "PNG", "Markdown", "LaTeX", "Python", "English",
    "Shift", "Enter", "Home", "End", "data", "label", "csv", "cos", "min", "max", "exp", "sign", "best", "utf", "ascii",
    "MIT", "Raschka", "Excel", "LIBSVM", "ARFF", "JSON", "numpy", "MATLAB", "HTML",
}
# fmt: on
MARKUP = r"\$.*?\$|:violet-badge|Learning From Data|scikit-learn"  # and names of more than one word


def english_among(texts):
    return {text for text in texts if set(re.findall("[A-Za-z]{3,}", re.sub(MARKUP, "", text))) - NAMES}
