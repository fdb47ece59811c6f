"""What chapter 8's figures and prose claim."""

from itertools import combinations

import numpy as np
import pytest

from backprop_book import exercises, explorers
from backprop_book.core.autodiff import Value
from backprop_book.core.formula import parse
from backprop_book.core.losses import cross_entropy
from backprop_book.explorers.ch08_autodiff import graphs
from backprop_book.explorers.ch08_autodiff.expression import LAST_STEP, MOST_OPERATIONS
from backprop_book.explorers.kit import InputError

graph_frame = explorers.expression_graph.frame


def overwriting(node):
    for parent, slope in node.edges:
        parent.grad = node.grad * slope


@pytest.mark.parametrize("mode", ["reverse", "forward"])
@pytest.mark.parametrize(
    ("settings", "value", "gradient"),
    [
        ({}, 11.652, {"a": 5.5, "b": 1.716}),
        ({"formula": "(a+b)(b+1)", "inputs": "a=2, b=1"}, 6, {"a": 2, "b": 5}),
        (
            {"formula": "-ln(sigmoid(w*x+b))", "inputs": "w=0.5, x=2, b=-1"},
            0.693,
            {"w": -1, "x": -0.25, "b": -0.5},
        ),
        ({"formula": "x*relu(a-b)"}, 0, {"x": 0, "a": 0, "b": 0}),
        ({"formula": "x^2"}, 9, {"x": 6}),
        ({"formula": "2x"}, 6, {"x": 2}),
        ({"formula": "y*y"}, 1, {"y": -2}),
    ],
)
def test_gradients(settings, value, gradient, mode):
    for step in range(LAST_STEP + 1):
        frame = graph_frame(**settings, mode=mode, step=step)
    assert frame.facts["value"] == pytest.approx(value, abs=5e-4)
    assert frame.facts["gradient"] == pytest.approx(gradient, abs=5e-4)
    assert frame.caption.startswith("Done")


def test_the_opening_formula_uses_every_stop():
    for mode in ("reverse", "forward"):
        captions = {graph_frame(mode=mode, step=step).caption for step in range(LAST_STEP + 1)}
        assert len(captions) == LAST_STEP + 1
    assert [graph_frame(step=step).facts["shown"].get(0) for step in (9, 10, 11)] == [
        None,
        0.5,
        5.5,
    ]
    assert "b starts with tangent 1" in graph_frame(mode="forward", step=6).caption


@pytest.mark.parametrize(
    ("control", "text", "message"),
    [
        ("formula", "foo(x)", "Unknown name"),
        ("formula", "ln(y)", "undefined"),
        ("formula", "9**9**9", "too large"),
        ("formula", "x^99", "too large"),
        ("formula", "sqrt(x-3)", "no derivative"),
        ("formula", "y^a", "no derivative"),
        ("formula", "x", "something to do"),
        ("formula", "x" + "+x" * 11, "11 operations; the figure has room for 10"),
        ("inputs", "a=two", "Cannot read"),
    ],
)
def test_objections_appear_beside_the_box(control, text, message):
    with pytest.raises(InputError, match=message) as raised:
        graph_frame(**{control: text})
    assert raised.value.control == control


def test_a_wrong_rule_is_shown_and_noticed():
    frame = graph_frame(pass_back=overwriting)
    assert frame.facts["gradient"] == {"a": 5, "b": 2}
    assert "forward mode disagrees" in frame.caption


def random_formula(rng, operations):
    if not operations:
        return rng.choice(list("abcxy"))
    if rng.random() < 0.2:
        return f"sin({random_formula(rng, operations - 1)})"
    left = rng.integers(operations)
    sides = random_formula(rng, left), random_formula(rng, operations - 1 - left)
    return f"({rng.choice(list('+-*')).join(sides)})"


def test_the_largest_graphs_keep_boxes_and_wires_apart():
    rng, point = np.random.default_rng(0), dict.fromkeys("abcxy", 0.5)
    for _ in range(300):
        graph = graphs.build(parse(random_formula(rng, MOST_OPERATIONS), point), point)
        rows, xs = graphs.layout(graph)
        halves = {(i, row): graphs.BOX_WIDTH / 2 * (rows[i] == row) for i, row in xs}
        assert all(halves[key] < x < graphs.WIDTH - halves[key] for key, x in xs.items())
        assert all(rows[p] < rows[i] for i in range(len(rows)) for p in graph.parents(i))
        for one, other in combinations(xs, 2):
            if one[1] == other[1]:
                assert abs(xs[one] - xs[other]) >= halves[one] + halves[other] + 5


@pytest.mark.parametrize(
    ("shape", "truth", "found"),
    [("even", 30, [18, 48, 30, 30]), ("uneven", 24, [24, 48, 6, 24])],
)
def test_only_waiting_is_right_on_both_graphs(shape, truth, found):
    for order, expected in zip(["depth", "paths", "nearest", "ready"], found):
        facts = explorers.visit_order.frame(order=order, shape=shape).facts
        assert (facts["found"], facts["truth"]) == (expected, truth)
        assert bool(facts["faults"]) == (expected != truth)


def test_the_readers_functions_drive_the_visits():
    frame = explorers.visit_order.frame
    assert frame(order="ready", pass_back=overwriting).facts["found"] == 18
    assert frame(order="ready", backward_order=lambda output: [output]).facts["found"] == 0


@pytest.mark.parametrize(
    ("inputs", "outputs", "verdict"),
    [(12, 1, "Reverse mode does 8%"), (1, 12, "Forward mode does 8%"), (5, 5, "the same")],
)
def test_both_modes_fill_the_same_table(inputs, outputs, verdict):
    frame = explorers.mode_cost.frame(inputs=inputs, outputs=outputs)
    np.testing.assert_allclose(frame.facts["by_columns"], frame.facts["by_rows"])
    # A weighted sum of n terms has n products of one edge, and n - 1 additions of two.
    assert frame.facts["edges"] == 3 * (3 * inputs - 2 + 1) + outputs * (3 * 3 - 2)
    assert verdict in frame.caption


def test_numbers_in_the_exercises_and_the_prose():
    x = Value(4)
    (x * x + 3 * x).backward()
    assert x.grad == exercises.find("edges_into_one_value").answer
    (x * x.data).backward()
    assert x.grad == 4
    gradient = graph_frame(formula="a*b*(a*b+b)", inputs="a=3, b=2").facts["gradient"]
    assert gradient == {"a": 28, "b": exercises.find("tangent_by_hand").answer}


def test_other_right_answers_pass():
    def by_recursion(edges, output):
        def gradient(node):
            shares = (
                gradient(user) * slope
                for user, pairs in enumerate(edges)
                for parent, slope in pairs
                if parent == node
            )
            return 1 if node == output else sum(shares)

        return np.array([gradient(node) for node in range(len(edges))])

    def softplus(a):
        return np.logaddexp(0, a), (1 + np.tanh(a / 2)) / 2

    assert exercises.find("shuffled_gradients").judge(by_recursion).status == "correct"
    assert exercises.find("softplus_rule").judge(softplus).status == "correct"


def test_separate_nodes_fail_at_a_logit_that_one_merged_node_handles():
    with pytest.raises(ValueError, match="logarithm"):
        (1 - Value(40).sigmoid()).log()
    assert cross_entropy([40.0], [0]) == 40
