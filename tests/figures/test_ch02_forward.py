"""What chapter 2's figures, prose and exercises claim."""

from itertools import product

import numpy as np
import pytest

from backprop_book import exercises, explorers
from backprop_book.core.activations import sigmoid
from backprop_book.core.network import Trace
from backprop_book.explorers.ch02_forward.diagram import EDGES, NODES, Mark, running_diagram
from backprop_book.explorers.ch02_forward.hidden import separable

neuron, forward_steps = explorers.neuron, explorers.forward_steps
hidden_space = explorers.hidden_space


def forward_with(activation):
    def forward(layers, inputs):
        trace = Trace([], [inputs])
        for layer in layers:
            trace.z.append(trace.a[-1] @ layer.weights + layer.bias)
            trace.a.append(activation(trace.z[-1]))
        return trace

    return forward


def test_scaling_a_neuron_keeps_its_boundary_and_sharpens_it():
    scaled = {"bias": 1, "w1": 3, "w2": -2}
    assert "on the boundary" in neuron.frame().caption
    assert "on the boundary" in neuron.frame(**scaled).caption
    assert 0.5 < neuron.frame(x1=2).facts["output"] < neuron.frame(x1=2, **scaled).facts["output"]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"bias": 1.6}, "over 0.5"),
        ({"bias": -1}, "under 0.5"),
        ({"w1": 0, "w2": 0}, "no boundary"),
        ({"w1": 0.2, "w2": 0, "bias": 3}, "out of view"),
    ],
)
def test_the_neuron_caption_places_the_dot(setting, words):
    assert words in neuron.frame(**setting).caption


def test_the_steps_match_the_work_by_hand():
    values = forward_steps.frame().facts["values"]
    by_hand = {"z₁": 0, "h₁": 0.5, "z₂": 1.4, "h₂": 0.802, "z": -0.403, "ŷ": 0.401, "L": 0.915}
    assert {name: values[name] for name in by_hand} == pytest.approx(by_hand, abs=5e-4)
    assert values["ŷ"] - 1 == pytest.approx(-0.599, abs=5e-4)
    assert (values["ŷ"] - 1) ** 2 / 2 == pytest.approx(0.180, abs=5e-4)


def test_the_label_reaches_only_the_loss_and_an_input_reaches_both_neurons():
    usual = forward_steps.frame().facts["values"]
    assert forward_steps.frame(label="0").facts["values"] == usual | {
        "L": pytest.approx(0.512, abs=5e-4)
    }
    moved = forward_steps.frame(x1=3).facts["values"]
    assert moved["h₁"] > usual["h₁"]
    assert moved["h₂"] < usual["h₂"]


def test_a_value_shows_only_from_its_own_step():
    shown = ["0.802" in "".join(forward_steps.frame(step=i).packed()["parts"]) for i in range(8)]
    assert shown == [False] * 4 + [True] * 4


def test_the_caption_finds_where_an_edited_forward_pass_departs():
    assert "formulas at h₁" in forward_steps.frame(forward=forward_with(np.tanh)).caption
    forgetful = forward_steps.frame(step=7, forward=lambda layers, inputs: Trace([], [inputs]))
    assert "formulas at z₁" in forgetful.caption


def test_bending_first_makes_xor_separable_and_then_solves_it():
    for bend in hidden_space.controls["bend"].stops:
        facts = hidden_space.frame(bend=bend).facts
        assert (facts["separable"], facts["right"] == 4) == (bend >= 0.4, bend >= 0.55)


def test_the_figure_shows_the_network_in_the_text():
    facts = hidden_space.frame().facts
    assert facts["hidden"] == pytest.approx(sigmoid(np.array([[-2, -7], [1, -1], [4, -4], [7, 2]])))
    assert facts["predictions"] == pytest.approx(sigmoid(facts["hidden"] @ [10, -10] - 3))


def test_no_output_line_beats_three_corners_without_a_bend():
    hidden = hidden_space.frame(bend=0).facts["hidden"]
    lines = product(hidden_space.controls["v2"].stops, hidden_space.controls["c"].stops)
    assert max(((hidden @ [10, v2] + c) * [-1, 1, 1, -1] > 0).sum() for v2, c in lines) == 3
    assert hidden_space.frame(bend=0, c=-4).facts["right"] == 3


def test_a_straightened_forward_pass_ignores_the_bend():
    frame = hidden_space.frame(forward=forward_with(lambda z: 0.5 + z / 16))
    assert frame.facts["hidden"] == pytest.approx(hidden_space.frame(bend=0).facts["hidden"])
    assert "no line can separate" in frame.caption


def test_the_activation_in_use_is_the_one_that_an_edit_applies():
    edited = hidden_space.frame(forward=forward_with(lambda z: 0.5 + z / 16)).parts[2]
    assert edited.markup() == hidden_space.frame(bend=0).parts[2].markup()
    assert edited.markup() != hidden_space.frame().parts[2].markup()


def test_corners_that_an_edit_throws_out_of_view_are_mentioned():
    assert "out of view" in hidden_space.frame(forward=forward_with(lambda z: z)).caption


@pytest.mark.parametrize(
    ("places", "expected"), [((0, 2, 3, 1), True), ((0, 1, 2, 3), False), ((0, 0, 0, 0), False)]
)
def test_points_in_a_row_are_separable_only_if_the_classes_do_not_overlap(places, expected):
    assert separable(np.outer(places, [1.0, 2.0])) == expected


def test_the_diagram_shows_every_mark():
    marks = {key: Mark(f"[{key}]") for key in (*NODES, *EDGES)}
    drawn = running_diagram("", marks).markup()
    assert all(mark.text in drawn for mark in marks.values())


def test_a_layer_written_with_loops_passes():
    def looped(inputs, weights, bias):
        return [[sigmoid(b + sum(row * w)) for w, b in zip(weights.T, bias)] for row in inputs]

    assert exercises.find("sigmoid_layer").judge(looped).status == "correct"


def test_merging_by_running_the_layers_passes():
    def probed(weights, biases):
        rows = np.vstack([np.zeros(len(weights[0])), np.eye(len(weights[0]))])
        for layer_weights, bias in zip(weights, biases):
            rows = rows @ layer_weights + bias
        return rows[1:] - rows[0], rows[0]

    assert exercises.find("merge_linear_layers").judge(probed).status == "correct"
