"""What chapter 3's figures, prose and exercises claim."""

import re

import numpy as np
import pytest

from backprop_book import exercises
from backprop_book.explorers import descent_1d, descent_2d, descent_hills
from backprop_book.explorers.ch03_descent import hills


def test_the_table_worked_by_hand():
    weights = descent_1d.frame().facts["weights"][:4]
    assert weights == pytest.approx([0, 1.2, 1.92, 2.352])
    assert (2 * weights - 6) ** 2 / 2 == pytest.approx([18, 6.48, 2.33, 0.84], abs=0.005)


@pytest.mark.parametrize("curvature", descent_1d.controls["curvature"].stops)
def test_divergence_begins_at_the_marked_limit(curvature):
    for rate in descent_1d.controls["rate"].stops:
        facts = descent_1d.frame(rate=rate, curvature=curvature).facts
        assert facts["multiplier"] == pytest.approx(1 - rate * curvature)
        assert (facts["behavior"] == "diverges") == (rate > 2 / curvature)
        assert (facts["behavior"] == "bounces") == (rate == 2 / curvature)
        assert (facts["behavior"] == "hits") == (rate == 1 / curvature)


def test_the_crawl_and_the_overshoot():
    assert "0.96, a crawl: after 20 steps w is 1.33" in descent_1d.frame(rate=0.01).caption
    assert descent_1d.frame(rate=0.45).facts["behavior"] == "overshoots"


def test_stepping_by_the_sign_alone_hops_forever():
    facts = descent_1d.frame(rate=0.4, downhill=lambda slope, rate: -rate * np.sign(slope)).facts
    assert facts["behavior"] == "varies"
    assert facts["weights"][-4:] == pytest.approx([2.8, 3.2, 2.8, 3.2])


@pytest.mark.parametrize(
    ("factor", "kind", "valley_says", "hills_say"),
    [
        (1, "climbs", "blew up", "not settled"),
        (0, "stalls", "short of the goal", "not settled"),
        (np.nan, "breaks", "blew up", "blew up"),
    ],
)
def test_a_broken_rule_is_described_truthfully(factor, kind, valley_says, hills_say):
    def broken(gradient, rate):
        return factor * rate * gradient

    assert descent_1d.frame(downhill=broken).facts["behavior"] == kind
    assert valley_says in descent_2d.frame(downhill=broken).caption
    assert hills_say in descent_hills.frame(downhill=broken).caption


@pytest.mark.parametrize("tilted", [False, True])
def test_the_steep_curvature_sets_the_limit_however_the_valley_is_turned(tilted):
    for rate in descent_2d.controls["rate"].stops:
        losses = descent_2d.frame(rate=rate, tilted=tilted).facts["losses"]
        assert (losses[-1] > 1.001 * losses[-2]) == (rate > 0.2)


@pytest.mark.parametrize(
    ("curvature", "rate", "arrival", "zigzags"),
    [(10, 0.18, 25, True), (10, 0.1, 43, False), (20, 0.09, 48, True), (1, 1, 1, False)],
)
def test_steps_to_the_goal(curvature, rate, arrival, zigzags):
    facts = descent_2d.frame(curvature=curvature, rate=rate).facts
    assert (facts["arrival"], facts["zigzags"]) == (arrival, zigzags)


def test_downhill_aims_at_the_minimum_only_on_an_axis_or_in_a_round_bowl():
    assert round(descent_2d.frame().facts["aim"]) == 52
    for setting in ({"w1": 0}, {"w2": 0}, {"curvature": 1}):
        assert descent_2d.frame(**setting).facts["aim"] == pytest.approx(0, abs=1e-9)
    assert "nothing moves" in descent_2d.frame(w1=0, w2=0).caption


def test_the_hills_gradient_is_the_slope_of_their_loss():
    weights = np.linspace(-5, 5, 41)
    measured = (hills.loss(weights + 1e-6) - hills.loss(weights - 1e-6)) / 2e-6
    assert hills.gradient(weights) == pytest.approx(measured, abs=1e-7)


def test_the_start_picks_the_valley():
    frames = [descent_hills.frame(start=start) for start in (-4.5, 0.3, 0.4)]
    assert [frame.facts["valley"] for frame in frames] == ["left", "middle", "right"]
    assert ["global" in frame.caption for frame in frames] == [False, False, True]


@pytest.mark.parametrize(("rate", "held"), [(0.3, {0, 1, 2}), (0.5, {1, 2}), (0.7, {2})])
def test_each_valley_has_its_own_limit(rate, held):
    assert set(descent_hills.frame(rate=rate).facts["valleys"]) - {-1} == held


def test_the_best_valley_rate_beats_every_other():
    rates = np.linspace(0, 1, 1001)
    slowest = np.maximum(abs(1 - rates), abs(1 - 7 * rates))
    assert exercises.find("best_valley_rate").answer == pytest.approx(rates[slowest.argmin()])


def test_other_right_answers_pass():
    def looped(xs, ys, rate, steps):
        w = 0
        for _ in range(steps):
            w += rate * sum((y - w * x) * x for x, y in zip(xs, ys)) / len(xs)
        return w

    def together(w, b, x, y, rate):
        return np.array([w, b]) - rate * (w * x + b - y) * np.array([x, 1])

    assert exercises.find("slope_by_descent").judge(looped).status == "correct"
    assert exercises.find("line_descent_step").judge(together).status == "correct"


def test_a_runaway_in_the_turned_valley_is_drawn_only_where_it_went():
    # At a rate of 1 the first step reaches the line straight across the valley, and stays on it.
    valley = descent_2d.frame(rate=1, curvature=20, w1=4.5, w2=3, tilted=True).parts[0]
    data = re.search('c-parameter" stroke-width="1.3" d="(.*?)"', valley.markup())[1]
    pixels = np.array(re.findall(r"[ML](\S+) ([^L]+)", data), dtype=float)
    (x0, y0), (x1, y1) = pixels[1], valley.pixel(0, 0)
    strays = (pixels[1:] - (x1, y1)) @ [y1 - y0, x0 - x1] / np.hypot(x1 - x0, y1 - y0)
    assert len(strays) >= 2
    assert np.abs(strays).max() < 2
