"""The checker passes right gradients, fails slightly wrong ones, and knows a kink from a bug."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backprop_book.core import network
from backprop_book.core.activations import identity, leaky_relu, relu, sigmoid, softmax, tanh
from backprop_book.core.gradcheck import (
    check_gradient,
    check_network,
    numerical_gradient,
    relative_error,
)
from backprop_book.core.initialization import random_layers
from backprop_book.core.losses import cross_entropy, softmax_cross_entropy, squared_error
from backprop_book.core.parameters import flatten

seeded = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 10**6)
HEADS = [(identity, squared_error), (sigmoid, cross_entropy), (softmax, softmax_cross_entropy)]


def problem(seed, hidden=tanh, head=HEADS[1], scale=1):
    rng = np.random.default_rng(seed)
    layers = random_layers([4, 3, 6, 2], hidden, head[0], rng)
    return layers, scale * rng.normal(size=(5, 4)), np.eye(2)[rng.integers(2, size=5)], head[1]


def spoiled(layer, part, factor):
    """A backward pass that scales the largest entry of one gradient."""

    def backward(*arguments):
        gradients = network.backward(*arguments)
        array = getattr(gradients[layer - 1], part)
        array.flat[np.abs(array).argmax()] *= factor
        return gradients

    return backward


@pytest.mark.parametrize("shape", [(), (0,), (3,), (2, 3), (2, 1, 3)])
@pytest.mark.parametrize("kind", [int, np.float32, float])
def test_any_shape_and_type_is_measured_on_a_float64_copy(shape, kind):
    point = np.arange(1, 1 + np.prod(shape)).reshape(shape).astype(kind)
    point.flags.writeable = False
    gradient = numerical_gradient(lambda p: np.sin(p).sum(), point)
    assert (gradient.shape, gradient.dtype) == (shape, np.float64)
    np.testing.assert_allclose(gradient, np.cos(point.astype(float)), atol=1e-9)


def test_lists_huge_entries_and_functions_that_alter_their_argument():
    def doubling(point):
        point *= 2
        return point[:1] ** 2 + point[1]

    np.testing.assert_allclose(numerical_gradient(doubling, [1, 2]), [8, 2])
    assert numerical_gradient(lambda x: x**2, 1e13) == pytest.approx(2e13)


def test_relative_error():
    right = np.array([1.0, -2.0])
    errors = [relative_error(factor * right, right) for factor in (1, 2, -1, 0)]
    assert errors == pytest.approx([0, 1 / 3, 1, 1])
    assert relative_error(0 * right, 0 * right) == 0


@seeded
@given(
    seeds,
    st.sampled_from([tanh, sigmoid, relu, leaky_relu]),
    st.sampled_from(HEADS),
    st.sampled_from([1, 1000]),
)
def test_right_gradients_are_never_called_bugs(seed, hidden, head, scale):
    assert not check_network(*problem(seed, hidden, head, scale)).layers("bug")


@seeded
@given(seeds, st.integers(1, 3), st.sampled_from(["weights", "bias"]), st.sampled_from([-1, 1]))
def test_one_entry_off_by_a_ten_thousandth_is_found_and_located(seed, layer, part, sign):
    report = check_network(*problem(seed), spoiled(layer, part, 1 + sign * 1e-4))
    wrong = {key: check.verdict for key, check in report.checks.items() if check.verdict != "ok"}
    assert wrong == {(layer, part): "bug"}


def test_a_small_wrong_entry_cannot_hide_among_large_ones():
    check = check_gradient(lambda p: 1e4 * p[0] + 1e-3 * p[1], [0, 0], [1e4, 1.001e-3])
    assert (check.verdict, check.error < 1e-9) == ("bug", True)


@pytest.mark.parametrize(
    ("function", "point", "claimed", "verdict"),
    [
        (relu, 0, 0, "kink"),
        (relu, 0, 1, "kink"),
        (abs, 0, -1, "kink"),
        (lambda x: relu(x) + np.exp(x), 0, 1, "kink"),
        (relu, 0, 1.1, "bug"),
        (relu, 0, np.nan, "bug"),
        (relu, 3e-6, 1, "ok"),
        (relu, 3e-6, 0, "bug"),
        (relu, 9e-9, 1, "kink"),
        (lambda x: 1e6 + np.sin(x) - 1e6, 0.3, np.cos(0.3), "ok"),
        (lambda x: 1e6 + np.sin(x) - 1e6, 0.3, 1.001 * np.cos(0.3), "bug"),
        # This claim lies between the two one-sided slopes, but the curve is smooth.
        (np.exp, 0, 1 + 3e-6, "bug"),
        (lambda x: np.sin(3000 * x), 0, 3000, "ok"),
        (lambda x: 1e-13 * x, 1, 5e-13, "too small"),
        (lambda x: x**3, 0, 0, "too small"),
    ],
)
def test_verdicts(function, point, claimed, verdict):
    assert check_gradient(function, point, claimed).verdict == verdict


def test_a_network_on_a_kink_is_told_from_one_with_a_bug_there():
    layers, inputs, targets, loss = problem(1, relu)
    inputs[0] = 0
    report = check_network(layers, inputs, targets, loss)
    assert (report.layers("kink"), report.layers("bug")) == ([1, 2], [])
    report = check_network(layers, inputs, targets, loss, spoiled(2, "bias", 1.001))
    assert report.layers("bug") == [2]


def test_corners_that_cancel_are_not_a_bug():
    # relu(x) - relu(-x) is a straight line, though backprop gives it slope 0 at x = 0.
    layers = [
        network.Layer([[0.0]], [0.0], identity),
        network.Layer([[1.0, -1.0]], [0.0, 0.0], relu),
        network.Layer([[1.0], [-1.0]], [0.0], identity),
    ]
    report = check_network(layers, [[2.0]], [[1.0]], squared_error)
    assert (report.layers("kink"), report.layers("bug")) == ([1, 2], [])


def test_a_float32_network_is_checked_in_float64_and_left_alone():
    layers, inputs, targets, loss = problem(2)
    for layer in layers:
        layer.weights, layer.bias = layer.weights.astype("f4"), layer.bias.astype("f4")
    before = flatten(layers)
    report = check_network(layers, inputs.astype("f4"), targets, loss)
    assert {check.verdict for check in report.checks.values()} == {"ok"}
    assert flatten(layers).tobytes() == before.tobytes()


def test_what_cannot_be_checked_says_why():
    with pytest.raises(ValueError, match=r"shape \(1, 2\), the point \(2,\)"):
        check_gradient(np.sum, [1, 2], [[1, 1]])
    with pytest.raises(ValueError, match="one number"):
        check_gradient(np.sin, [1, 2], [1, 1])
    with pytest.raises(ValueError, match="float32"):
        check_gradient(np.float32, 1, 1)
    with pytest.raises(ValueError, match="not finite beside"):
        check_gradient(lambda x: x if x >= 0 else np.nan, 0, 1)
    with pytest.raises(ValueError, match=r"layer 1 weights: .*\(6, 2\)"):
        check_network(*problem(0), lambda *arguments: network.backward(*arguments)[::-1])
    with pytest.raises(ValueError, match="2 gradients for 3 layers"):
        check_network(*problem(0), lambda *arguments: network.backward(*arguments)[1:])


def test_rounding_that_falls_in_step_with_the_probe_is_not_taken_for_a_bug():
    def offset_sine(x):
        return (1e6 + np.sin(x)) - 1e6

    for x in np.random.default_rng(2).uniform(-1.4, 1.4, 150):
        assert check_gradient(offset_sine, x, np.cos(x)).verdict == "ok"
        assert check_gradient(offset_sine, x, 1.05 * np.cos(x)).verdict == "bug"


def test_a_wrong_gradient_lost_in_rounding_is_never_called_ok():
    for x in np.random.default_rng(3).uniform(-5, 5, 100):
        check = check_gradient(lambda x: (1e8 + np.sin(x)) - 1e8, x, 1.05 * np.cos(x))
        assert check.verdict != "ok"
