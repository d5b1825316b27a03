"""The script that a student would write with pandas and scikit-learn: script.py FILE RUNS EPOCHS."""

import sys

import pandas as pd
from sklearn.linear_model import Perceptron

table, runs = pd.read_csv(sys.argv[1], header=None).to_numpy(), int(sys.argv[2])
for seed in range(runs):
    model = Perceptron(tol=None, shuffle=runs > 1, random_state=seed, max_iter=int(sys.argv[3]))
    print(model.fit(table[:, :-1], table[:, -1]).coef_)
