"""Polynomial features: every monomial of degree 1 to k, in the order of scikit-learn's `PolynomialFeatures`."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from pla_core.arrays import Floats
from pla_core.checks import LARGEST
from pla_core.fast.whole import rows_as_whole_numbers
from pla_core.messages import InputError

MOST_MONOMIALS = 2_500
MOST_CELLS = 25_000_000

_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def monomial_count(features: int, degree: int) -> int:
    return comb(features + degree, degree) - 1


def monomials(features: int, degree: int) -> list[tuple[int, ...]]:
    """Each as the features that it multiplies: x₁²·x₂ is (0, 0, 1)."""
    if (count := monomial_count(features, degree)) > MOST_MONOMIALS:
        raise InputError(
            "A lift of degree {degree} makes {count:,} monomials of {features:,} features, and the limit is "
            "{limit:,}. Lower the degree, or use fewer features.",
            degree=degree,
            count=count,
            features=features,
            limit=MOST_MONOMIALS,
        )
    return [each for k in range(1, degree + 1) for each in combinations_with_replacement(range(features), k)]


def monomial_names(names: tuple[str, ...], degree: int) -> tuple[str, ...]:
    """
    >>> monomial_names(("x", "y"), 2)
    ('x', 'y', 'x²', 'x·y', 'y²')
    """
    return tuple(
        "·".join(names[i] + str(power).translate(_POWERS) * (power > 1) for i, power in Counter(each).items())
        for each in monomials(len(names), degree)
    )


def lift(X: Floats, degree: int, *, exact: bool = True) -> Floats:
    """(N, d) to (N, monomials). With `exact`, decimals multiply as on paper: 0.1² is 0.01."""
    terms = monomials(X.shape[1], degree)
    if len(X) * len(terms) > MOST_CELLS:
        raise InputError("Rows × monomials is past the limit of {limit:,}. Lower the lift.", limit=MOST_CELLS)
    if np.abs(X).max(initial=0) > LARGEST ** (1 / degree):
        raise InputError("The polynomial features would overflow. Lower the lift, or standardize.")
    whole, scales = rows_as_whole_numbers(X) if exact else (X, np.ones(len(X)))
    products, places = np.empty((len(terms), len(X))), {term: place for place, term in enumerate(terms)}
    for product, term in zip(products, terms, strict=True):
        np.multiply(products[places[term[:-1]]] if term[:-1] else 1.0, whole[:, term[-1]], out=product)
    divisors = np.cumprod([scales] * degree, axis=0)
    for product, term in zip(products, terms, strict=True):
        product /= divisors[len(term) - 1]
    return products.T


def substitution(lines: Floats, degree: int) -> Floats:
    """If feature j is lines[j]·(1, x), row m of the result writes monomial m in 1 and the monomials of x.

    Each feature may depend on its own xⱼ only, as it does under scaling.
    """
    terms = [(), *monomials(len(lines), degree)]
    places = {term: place for place, term in enumerate(terms)}
    expanded = np.zeros((len(terms), len(terms)))
    expanded[0, 0] = 1
    for row, term in zip(expanded[1:], terms[1:], strict=True):
        rest, j = expanded[places[term[:-1]]], term[-1]
        row += lines[j, 0] * rest
        for place in np.flatnonzero(rest):
            row[places[tuple(sorted((*terms[place], j)))]] += lines[j, j + 1] * rest[place]
    return expanded[1:]
