import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from backprop_book import data
from backprop_book.core import logistic
from backprop_book.core.activations import sigmoid

D1 = np.array([[1.0], [2.0], [3.0]]), np.array([0, 1, 1])
D2 = np.arange(-2.0, 4.0)[:, None], np.array([0, 0, 1, 0, 1, 1])


def test_challenger():
    fit = logistic.fit(*data.challenger())
    assert fit.converged
    assert (round(fit.bias, 4), round(fit.weights[0], 4)) == (15.0429, -0.2322)


def test_labels_as_a_column_do_not_broadcast():
    grad_weights, _ = logistic.gradients(np.zeros(1), 0, D1[0], D1[1][:, None])
    assert grad_weights == pytest.approx(np.array([-2 / 3]))
    assert logistic.fit(D2[0], D2[1][:, None]).weights.shape == (1,)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1000, 0), (1e-9, 0), (1, 1e9)])
def test_fit_needs_no_tuning_in_any_units(scale, shift):
    fit = logistic.fit(D2[0] * scale + shift, D2[1])
    assert fit.converged
    assert round(fit.losses[-1], 4) == 0.4130
    assert (np.diff(fit.losses) < 1e-12).all()
    assert fit.predict(D2[0] * scale + shift) == pytest.approx(
        logistic.fit(*D2).predict(D2[0]), 1e-5
    )


def test_constant_and_repeated_columns_change_nothing():
    fit = logistic.fit(np.column_stack([D2[0], np.full(6, 0.1), 2 * D2[0]]), D2[1])
    assert fit.converged
    assert round(fit.losses[-1], 4) == 0.4130
    assert logistic.fit(np.ones((4, 1)), [0, 1, 1, 1]).bias == pytest.approx(np.log(3))


@given(st.integers(0, 10**6), st.integers(1, 5))
def test_fit_agrees_with_scikit_learn(seed, features):
    rng = np.random.default_rng(seed)
    plain = rng.normal(size=(150, features))
    labels = rng.random(150) < sigmoid(plain @ rng.normal(size=features) * 0.7)
    inputs = plain @ rng.normal(size=(features, features)) * 10.0 ** rng.integers(-3, 4, features)
    theirs = LogisticRegression(C=np.inf, tol=1e-10, solver="newton-cholesky").fit(plain, labels)
    ours = logistic.fit(inputs, labels)
    assert ours.converged
    assert ours.predict(inputs) == pytest.approx(theirs.predict_proba(plain)[:, 1], abs=1e-6)


@pytest.mark.parametrize(
    ("inputs", "labels", "reason"),
    [
        (*D1, "separable"),
        ([[1], [2], [2], [3]], [0, 0, 1, 1], "separable"),
        ([[0], [0], [0], [1], [1]], [0, 1, 0, 1, 1], "separable"),
        ([[1], [2]], [1, 1], "every label is 1"),
    ],
)
def test_without_a_best_fit_the_numbers_stay_finite_and_it_says_why(inputs, labels, reason):
    fit = logistic.fit(inputs, labels)
    assert not fit.converged
    assert reason in fit.reason
    assert np.isfinite([*fit.weights, fit.bias, *fit.losses]).all()


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        (D2[0], 2 * D2[1] - 1, "found -1 and 1"),
        (D1[0], ["no", "yes", "yes"], "found 'no' and 'yes'"),
        ([[1, 2], [3, np.nan]], [0, 1], "nan at row 1, column 1"),
        (np.zeros((0, 2)), [], "no rows"),
        (D1[0], [0, 1], r"\(2,\).*\(3, 1\)"),
        ([1, 2, 3], [0, 1, 1], "reshape"),
        ([[1], [2, 3]], [0, 1], "equal length"),
    ],
)
def test_bad_input_is_named(inputs, labels, message):
    with pytest.raises(ValueError, match=message):
        logistic.fit(inputs, labels)


def test_a_diverging_run_stops_and_keeps_its_history():
    run = logistic.train(*D2, rate=3, steps=500, gradients=lambda w, b, x, y: (w - 1, b))
    assert run.diverged
    assert 10 < len(run.losses) < 500
    assert np.isfinite(run.losses).all()


def test_a_gradient_that_is_always_zero_is_blamed_and_the_data_is_not():
    fit = logistic.fit(*D2, gradients=lambda weights, bias, *_: (0 * weights, 0.0))
    assert not fit.converged
    assert "gradient given is zero" in fit.reason
