"""The sandbox's claims, and the chapter's."""

import numpy as np
import pytest

from backprop_book import exercises, explorers
from backprop_book.core.network import predict
from backprop_book.explorers.kit import InputError

sandbox = explorers.sandbox.frame
ADAM = {"layers": "8,8", "optimizer": "adam"}


def score(**settings):
    return sandbox(**settings).facts["scores"]["held-out"]


def last(**settings):
    return sandbox(**settings).facts["run"][-1]


@pytest.mark.parametrize("seed", range(10))
def test_the_preset_learns_the_spiral(seed):
    assert score(data="spiral", **ADAM, rate=0.01, held_out=0.2, epoch=500, seed=seed) >= 0.95


def test_the_disk_needs_three_bent_neurons_or_better_features():
    assert score() > 0.97
    assert score(layers="2", epoch=300) < 0.85
    assert score(layers="3", epoch=300) > 0.97
    assert score(layers="8,8", activation="identity", rate=0.03, epoch=100) < 0.65
    assert score(layers="0", features=("x1x1", "x2x2")) == 1


def test_the_readers_feature_solves_the_spiral():
    def unwound(x1, x2):
        return np.cos(np.arctan2(x2, x1) - 6 * np.sqrt(x1**2 + x2**2))

    settings = {"data": "spiral", "layers": "0", "features": ("own",)}
    assert score(**settings) < 0.6
    assert score(**settings, own_feature=unwound) == 1


@pytest.mark.parametrize("broken", [lambda a, b: np.log(a), lambda a, b: None, lambda a, b: a[:3]])
def test_a_broken_feature_gets_a_message(broken):
    with pytest.raises(InputError, match="one number for each point"):
        sandbox(features=("own",), own_feature=broken)


def test_gradients_vanish_through_sigmoids_and_show_on_the_edges():
    deep = {"layers": "4,4,4,4,4", "epoch": 0}
    frame = sandbox(**deep, activation="sigmoid", edges="gradients")
    faded, kept = frame.facts["gradient_sizes"], sandbox(**deep).facts["gradient_sizes"]
    assert faded[-1] > 1000 * faded[0]
    assert kept[-1] < 10 * kept[0]
    first, *_, final = [e for e in frame.parts[1].elements if 'opacity="0.75"' in e]
    assert 'c-gradient" stroke-width="0.3"' in first
    assert 'c-gradient" stroke-width="0.3"' not in final


def test_l2_stops_the_overfitting():
    few = {**ADAM, "noise": 0.3, "held_out": 0.8, "rate": 0.03, "epoch": 500}
    assert "overfitting" in sandbox(**few).caption
    assert "overfitting" not in sandbox(**few, l2=0.01).caption
    assert last(**few, l2=0.01).validation_loss < 0.7 * last(**few).validation_loss


def test_l1_keeps_only_the_product():
    seven = ("x1", "x2", "x1x1", "x2x2", "x1x2", "sin1", "sin2")
    epoch = last(data="xor", layers="0", features=seven, l1=0.03, rate=0.03, epoch=300)
    assert [key for key, w in zip(seven, epoch.layers[0].weights) if abs(w) > 0.02] == ["x1x2"]


def test_regression_fits_the_hills_and_can_diverge():
    assert last(data="hills", **ADAM, rate=0.01, epoch=300).validation_loss < 0.04
    assert "blew up" in sandbox(data="plane", activation="identity", rate=10).caption


def test_drawn_points_are_learned():
    strokes = [("circles", [(-1, y) for y in (-1, 0, 1)]), ("triangles", [(1, 0)])]
    layers = last(data="blank", drawing=strokes, epoch=100).layers
    assert (predict(layers, [[-1, 0], [1, 0]]).ravel() > 0.5).tolist() == [False, True]
    assert "Click or drag" in sandbox(data="blank").caption
    assert last(drawing=strokes).loss != last().loss


@pytest.mark.parametrize("typed", ["9", "4,x", "1,1,1,1,1,1,1", "4,0", "-1", "2.5"])
def test_bad_layers_get_a_message(typed):
    with pytest.raises(InputError, match="up to 6 widths"):
        sandbox(layers=typed)


def test_views_change_the_picture_and_not_the_run():
    plain = sandbox()
    for view in ({"show_held_out": True}, {"discretize": True}, {"neuron": "1.2"}):
        frame = sandbox(**view)
        assert frame.parts[0].content() != plain.parts[0].content()
        assert frame.caption == plain.caption
    assert list(sandbox(neuron="1.5").problems) == ["neuron"]


def test_the_hard_exercise_accepts_slopes_found_by_nudging():
    def nudged(x, center, scale, w, v):
        def logit(row):
            return np.tanh((row - center) / scale @ w) @ v

        return [(logit(x + nudge) - logit(x - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(len(x))]

    assert exercises.find("logit_slopes").judge(nudged).status == "correct"


@pytest.mark.parametrize(
    ("settings", "words", "cure"),
    [
        ({"activation": "relu"}, "Layer 2 is dead", {"layers": "8,8"}),
        ({"activation": "relu"}, "Try another seed", {"seed": 1}),
        ({"optimizer": "rmsprop"}, "Try a rate of 0.03", {"rate": 0.03}),
        ({"optimizer": "adam"}, "Try a rate of 0.03", {"rate": 0.03}),
        ({"l2": 1}, "A penalty this strong", {"l2": 0.001}),
    ],
)
def test_a_failing_run_is_explained_and_the_advice_works(settings, words, cure):
    assert words in sandbox(**settings).caption
    assert score(**settings) < 0.85
    assert sandbox(**settings | cure).caption.endswith("held-out points right.")
    assert score(**settings | cure) > 0.95
