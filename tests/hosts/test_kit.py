"""The parts that every figure is made of."""

import gc
import re
from functools import lru_cache
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backprop_book.drawing import Axis, Code, Lines, Notes, Plot, Span, Table, fields, number
from backprop_book.explorers.kit import Frame, Slider, Unfolding, cached_run, explorer, unfolding
from backprop_book.explorers.kit.session import Session
from backprop_book.notebook import show_figure

HOSTILE = '<img src=x onerror="alert(1)">&amp;'


@lru_cache
def cached_call(function):
    return function()


@explorer("A figure", size=Slider("Size", np.arange(5), 2))
def sample(size, rule=lambda: 0):
    return Frame([Notes("", [])], f"{size + cached_call(rule)}")


def test_text_stays_text_in_every_kind_of_part():
    plot = Plot(HOSTILE, Axis(0, 1, HOSTILE), Axis(0, 1, ticks={0: HOSTILE}))
    plot.label(0.5, 0.5, HOSTILE)
    blocks = [Code(HOSTILE, HOSTILE), Notes(HOSTILE, [HOSTILE]), Lines("", [[Span(HOSTILE)]])]
    parts = [plot, *blocks, Table(HOSTILE, [HOSTILE], [[HOSTILE]])]
    packed = Frame(parts, "", {HOSTILE: HOSTILE}).packed()
    for markup in [*packed["parts"], packed["readouts"]]:
        root = ElementTree.fromstring(markup)
        assert HOSTILE in "".join(root.itertext())
        assert not list(root.iter("img"))


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_an_axis_has_a_few_distinct_ticks_inside_it(low, length):
    axis = Axis(low, low + length)
    ticks = axis.marked()
    assert 2 <= len(ticks) <= 6
    assert (np.abs(axis.fraction(list(ticks)) - 0.5) < 0.5001).all()


def test_numbers_read_well():
    values = (-0.0, -1234.5, 0.012345, 3e-7, np.inf)
    assert [number(value) for value in values] == ["0", "−1234", "0.0123", "3×10⁻⁷", "∞"]
    assert number(-0.001, 2) == "0.00"


def test_a_kink_on_a_coarse_grid_leaves_a_straight_edge_straight():
    sums = np.add.outer(np.linspace(-1, 1, 7), np.linspace(-0.3, 0.3, 7))
    xs = ys = np.linspace(0, 600, 7)
    first = re.search(' d="(.*?)"', fields.signed(xs, ys, sums.clip(0), 1, 1, sums))[1]
    across, up = np.array(re.findall(r"([\d.]+) ([\d.]+)", first), dtype=float).T
    inside = (across % 600 > 0) & (up < 600)
    assert inside.sum() >= 5
    assert np.ptp(up[inside] + 0.3 * across[inside]) < 0.5


def test_runaway_points_still_draw():
    plot = Plot("", Axis(0, 1), Axis(1, 10, log=True))
    plot.curve([0, 1e200, np.nan, 0.5], [0, np.inf, 1, 2])
    assert plot.clipped[0].count("L") == 2
    assert "inf" not in plot.markup()


def test_a_long_run_comes_in_slices_and_a_failure_is_not_taken_for_its_end(monkeypatch):
    monkeypatch.setattr(unfolding.time, "perf_counter", count(step=0.01).__next__)
    run = Unfolding(1 // (30 - index) for index in count())
    items, progress = run.reach(20)
    assert 0 < progress == len(items) / 21 < 1
    while run.reach(20)[1]:
        pass
    assert len(run.reach(20)[0]) == 21
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            [run.reach(40) for _ in range(9)]


def test_an_interrupted_run_starts_again_and_a_finished_one_is_kept():
    interrupts = [KeyboardInterrupt()]

    def source():
        if interrupts:
            raise interrupts.pop()
        yield "done"

    start = cached_run(2)(lambda: Unfolding(source()))
    with pytest.raises(KeyboardInterrupt):
        start().reach(0)
    assert start().reach(0) == (["done"], None)
    assert start() is start()


def test_closing_a_notebook_figure_closes_its_view_and_sliders():
    figure = show_figure(sample, {})
    parts = [figure.view, figure.sliders["size"]]
    assert all(part.comm for part in parts)
    figure.close()
    assert not any(part.comm for part in parts)


def test_a_session_forgets_runs_of_a_function_whose_globals_changed():
    offsets = [10]
    session = Session(sample, {"rule": lambda: offsets[-1]})
    assert session.answer({"size": 1})["caption"] == "11"
    offsets.append(20)
    session.forget()
    assert session.answer({"size": 1})["caption"] == "21"


def test_a_session_reports_bad_values_and_broken_code():
    assert "runs from 0 to 4" in Session(sample, {}).answer({"size": 9})["problems"]["size"]
    assert "ZeroDivisionError" in Session(sample, {"rule": lambda: 1 / 0}).answer({})["error"]


def test_show_takes_first_values_and_names_a_misspelled_one():
    assert show_figure(sample, {"size": 3}).sliders["size"].value == 3
    with pytest.raises(ValueError, match="no 'sise'; it has size, rule"):
        sample.show(sise=3)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_figure_whose_first_frame_fails_raises_that_error_and_no_other():
    with pytest.raises(ZeroDivisionError):
        show_figure(sample, {"rule": lambda: 1 / 0})
    gc.collect()
