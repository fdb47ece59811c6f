"""One nudge, stretched by g and then by f."""

import numpy as np

from ...core import chain_rule
from ...drawing import Axis, Canvas, Color, Plot, marks, number
from ..kit import Choice, Frame, Slider, explorer, steps
from .curves import Curve, draw_slope, formulas, is_slope_of

NUDGE = 0.01
INNER = {
    "double": Curve("2w", lambda w: 2 * w, lambda w: 2.0, (0, 10)),
    "falling": Curve("9 − w/2", lambda w: 9 - w / 2, lambda w: -0.5, (0, 10)),
    "square": Curve("w²/4", lambda w: w**2 / 4, lambda w: w / 2, (0, 10)),
    "wave": Curve("5 + 3 sin w", lambda w: 5 + 3 * np.sin(w), lambda w: 3 * np.cos(w), (0, 10)),
}
OUTER = {
    "squared": Curve("½(ŷ − 5)²", lambda out: (out - 5) ** 2 / 2, lambda out: out - 5, (-1, 13)),
    "sine": Curve("1 + sin ŷ", lambda out: 1 + np.sin(out), np.cos, (-1, 3)),
    "log": Curve("ln ŷ", np.log, lambda out: 1 / out, (-3.2, 3.2)),
}

TICK = 15  # Pixels to one nudge, on all three number lines.
MIDDLE, ROWS = 140, (30, 105, 180)
NAMES: tuple[tuple[str, Color], ...] = (("w", "parameter"), ("ŷ", "value"), ("L", "loss"))


def _factor(slope: float) -> str:
    """Two decimals, or three where a reader who multiplied the slopes would need them."""
    return number(slope, 3).removesuffix("0")


def _link(title: str, x: Axis, y: str, curve: Curve, at: float, color: Color) -> Plot:
    slope = curve.slope(at)
    words = f"slope {_factor(slope)} at {number(at, 2)}"
    plot = Plot(title, x, Axis(*curve.heights, label=y), [(words, "gradient", "dashed")])
    xs = x.grid().clip(min=0.02)  # The logarithm has no value at 0.
    plot.curve(xs, curve.function(xs), color)
    plot.curve([at, at], [plot.y.low, curve.function(at)], "faint", 1)
    draw_slope(plot, at, curve.function(at), slope, x.high / 4)
    plot.marker(at, curve.function(at), color)
    return plot


def _number_lines(moves: list[float], stretches: list[float], claimed: float) -> Canvas:
    canvas = Canvas("The nudge, passed along")
    tips = [MIDDLE + TICK * move / NUDGE for move in moves]
    for i, name in enumerate("gf"):
        top, bottom = ROWS[i], ROWS[i + 1]
        band = marks.polyline([MIDDLE, tips[i], tips[i + 1], MIDDLE], [top, top, bottom, bottom])
        canvas.elements.append(marks.fill(band, "gradient", 0.16))
        canvas.text(4, top + 32, f"{name}: × {_factor(stretches[i])}", "gradient", "start")
    for (name, color), y, tip, move in zip(NAMES, ROWS, tips, moves):
        ticks = "".join(f"M{MIDDLE + TICK * count} {y - 3}v6" for count in range(-9, 10))
        canvas.elements.append(marks.stroke(f"M2 {y}H278{ticks}", "faint", 1))
        canvas.pointing((MIDDLE, y), (tip, y), color, 3)
        canvas.dots(MIDDLE, y, color, size=3)
        words = f"{name} moves {number(move, 4)}"
        if move >= 0:  # Keep the label on the side that the arrow leaves free.
            canvas.text(4, y - 14, words, color, "start", bold=True)
        else:
            canvas.text(276, y - 14, words, color, "end", bold=True)
    reach = float(np.clip(MIDDLE + TICK * claimed, 2, 278))
    canvas.pointing((MIDDLE, 198), (reach, 198), "gradient", 2, dashed=True)
    canvas.text(MIDDLE, 216, f"predicted: {number(claimed * NUDGE, 4)}", "gradient")
    return canvas


@explorer(
    "What happens to a nudge on its way through two functions?",
    w=Slider("Weight w", steps(0.5, 4.5, 0.1), 4),
    inner=Choice("First function g", formulas(INNER), "double"),
    outer=Choice("Second function f", formulas(OUTER), "squared"),
)
def linked_lines(
    w: float, inner: str, outer: str, chain_slope: chain_rule.ChainSlope = chain_rule.chain_slope
) -> Frame:
    g, f = INNER[inner], OUTER[outer]
    output, nudged = g.function(w), g.function(w + NUDGE)
    moves = [NUDGE, nudged - output, f.function(nudged) - f.function(output)]
    stretches = [g.slope(w), f.slope(output)]
    claimed = float(chain_slope(g.function, g.slope, f.slope, w))
    agrees = is_slope_of(lambda w: f.function(g.function(w)), w, claimed)

    first = _link(f"g(w) = {g.formula}", Axis(0, 5, "weight w"), "output ŷ", g, w, "value")
    first.drags("w")
    second = _link(f"f(ŷ) = {f.formula}", Axis(0, 10, "output ŷ"), "loss L", f, output, "loss")

    measured = moves[2] / NUDGE
    if agrees:
        opening = (
            f"The nudge is multiplied by {_factor(stretches[0])} and then by "
            f"{_factor(stretches[1])}, which makes {number(claimed, 2)}."
        )
    else:
        opening = f"The code gives a slope of {number(claimed, 2)}, which is wrong."
    return Frame(
        [first, second, _number_lines(moves, stretches, claimed)],
        f"{opening} A real nudge of {NUDGE} measures a slope of {number(measured, 2)}.",
        readouts={"output ŷ": number(output, 2), "loss L": number(f.function(output), 2)},
        facts={"slope": claimed, "measured": measured, "agrees": agrees, "moves": moves},
    )
