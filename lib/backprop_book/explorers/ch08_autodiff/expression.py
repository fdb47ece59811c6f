"""A typed formula, differentiated one operation at a time in either mode."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ...core import autodiff
from ...core.autodiff import Value
from ...core.formula import Formula, FormulaError, parse, parse_point
from ...core.forward_mode import Dual
from ...drawing import Lines, Span, Table, number
from ..kit import Choice, Frame, InputError, Playhead, Text, explorer
from .graphs import Graph, build, draw, signed

MOST_OPERATIONS = 10
MOST_INPUTS = 5
LAST_STEP = 12

PassBack = Callable[[Value], None]
Order = Callable[[Value], list[Value]]


@dataclass(frozen=True)
class Moment:
    """One picture. When there are more than the playhead has stops, the highest ranks stay."""

    caption: str
    work: list[str]
    values_known: int
    derivatives: dict[int, float] = field(default_factory=dict)
    lit: int | None = None
    key: str = ""
    rank: int = 2


def _reverse(graph: Graph, pass_back: PassBack, backward_order: Order) -> Iterator[Moment]:
    nodes, names, output = graph.nodes, graph.names, graph.names[-1]
    first = graph.recipes.count("")
    given = [f"{name} = {number(node.data)}" for name, node in zip(names[:first], nodes)]
    yield Moment("Only the inputs are known so far.", given, first, rank=1)
    for index in range(first, len(nodes)):
        work = [f"{names[index]} = {graph.recipes[index]} = {number(nodes[index].data)}"]
        work += [f"slope for {names[p]}: {number(slope)}" for p, slope in graph.edges(index)]
        caption = f"Forward pass: compute {names[index]}, and keep its local slopes for later."
        yield Moment(caption, work, index + 1, lit=index, rank=0)

    nodes[-1].grad = 1.0
    grads = {len(nodes) - 1: 1.0}
    caption = "The backward sweep starts at the output, whose derivative for itself is 1."
    yield Moment(caption, [f"∂{output}/∂{output} = 1"], len(nodes), grads, len(nodes) - 1)
    for node in backward_order(nodes[-1]):
        if node.edges:
            index, before = nodes.index(node), [each.grad for each in nodes]
            pass_back(node)
            grads = grads | {parent: nodes[parent].grad for parent in graph.parents(index)}
            work = []
            for parent in graph.parents(index):
                slopes = [slope for each, slope in graph.edges(index) if each == parent]
                shares = " + ".join(f"{signed(node.grad)} × {signed(slope)}" for slope in slopes)
                work.append(
                    f"∂{output}/∂{names[parent]} was {number(before[parent])}. "
                    f"It is sent {shares}, and is now {number(grads[parent])}."
                )
            receivers = " and ".join(names[parent] for parent in graph.parents(index))
            caption = f"Backward sweep: {names[index]} sends upstream × local to {receivers}."
            yield Moment(caption, work, len(nodes), grads, index)


def _forward(graph: Graph, sweeps: list[list[Dual]]) -> Iterator[Moment]:
    names, first = graph.names, len(sweeps)
    for seed, duals in enumerate(sweeps):
        key, sweep = f"∂(node)/∂{names[seed]}", f"Sweep {seed + 1} of {first}"
        for index in range(first - 1, len(duals)):
            tangents = {i: dual.tangent for i, dual in enumerate(duals[: index + 1])}
            if index < first:
                caption = f"{sweep}: {names[seed]} starts with tangent 1" + (
                    ", and every other input with 0." if first > 1 else "."
                )
                work = [f"∂{names[i]}/∂{names[seed]} = {number(tangents[i])}" for i in range(first)]
            else:
                caption = f"{sweep}: {names[index]} gets its value and its tangent together."
                terms = (f"{signed(s)} × {signed(tangents[p])}" for p, s in graph.edges(index))
                work = [
                    f"{names[index]} = {graph.recipes[index]} = {number(duals[index].data)}",
                    f"∂{names[index]}/∂{names[seed]} = {' + '.join(terms)} "
                    f"= {number(tangents[index])}",
                ]
            rank = 2 if seed == 0 else int(index == len(duals) - 1)
            lit = index if index >= first else seed
            yield Moment(caption, work, index + 1, tangents, lit, key, rank)


def _read(formula: str, inputs: str) -> tuple[Formula, dict[str, float]]:
    try:
        point = parse_point(inputs)
    except FormulaError as error:
        raise InputError("inputs", str(error)) from None
    parsed = parse(formula, point)
    if not parsed.steps:
        raise FormulaError(f"Give it something to do, as in {parsed.inputs[0]}^2.")
    for found, most, things in (
        (len(parsed.steps), MOST_OPERATIONS, "operations"),
        (len(parsed.inputs), MOST_INPUTS, "inputs"),
    ):
        if found > most:
            raise FormulaError(f"That has {found} {things}; the figure has room for {most}.")
    return parsed, point


@lru_cache(maxsize=16)
def _story(
    formula: str, inputs: str, mode: str, pass_back: PassBack, backward_order: Order
) -> tuple[Graph, list[Moment], dict[str, float]]:
    parsed, point = _read(formula, inputs)
    graph = build(parsed, point)
    sweeps = [
        parsed.evaluate({name: Dual(point[name], tangent=name == seed) for name in parsed.inputs})
        for seed in parsed.inputs
    ]
    found = by_tangents = [duals[-1].tangent for duals in sweeps]
    if mode == "reverse":
        moments = list(_reverse(graph, pass_back, backward_order))
        found = [node.grad for node in graph.nodes[: len(sweeps)]]
        caption = "Done: one backward sweep gave the derivative for every input."
        scale = max(abs(dual.tangent) for duals in sweeps for dual in duals)
        if not all(abs(a - b) <= 1e-9 * scale for a, b in zip(found, by_tangents)):
            right = ", ".join(map(number, by_tangents))
            caption = f"The backward sweep is done, but forward mode disagrees: it gives {right}."
    else:
        moments = list(_forward(graph, sweeps))
        caption = f"Done: forward mode took one sweep for each input, {len(sweeps)} in all."
    last, output = moments[-1], graph.names[-1]
    work = [f"{output} = {_precise(graph.nodes[-1].data)}"]
    work += [f"∂{output}/∂{name} = {_precise(slope)}" for name, slope in zip(graph.names, found)]
    kept = sorted(range(len(moments)), key=lambda i: (-moments[i].rank, i))[:LAST_STEP]
    moments = [moments[index] for index in sorted(kept)]
    moments.append(Moment(caption, work, last.values_known, last.derivatives, key=last.key))
    return graph, moments, dict(zip(parsed.inputs, found))


def _precise(value: float) -> str:
    return number(value, 3).rstrip("0").rstrip(".") if 0.1 <= abs(value) < 1e5 else number(value)


@explorer(
    "How does a formula get differentiated?",
    step=Playhead(
        "Step", range(LAST_STEP + 1), LAST_STEP, [*map(str, range(LAST_STEP)), "end"], speed=0.7
    ),
    formula=Text("Formula", "ln(a) + a*b - sin(b)"),
    inputs=Text("Inputs", "a=2, b=5, x=3, y=-1"),
    mode=Choice("Mode", {"reverse": "reverse", "forward": "forward"}, "reverse"),
)
def expression_graph(
    step: int,
    formula: str,
    inputs: str,
    mode: str,
    pass_back: PassBack = autodiff.pass_back,
    backward_order: Order = autodiff.backward_order,
) -> Frame:
    try:
        graph, moments, gradient = _story(formula, inputs, mode, pass_back, backward_order)
    except FormulaError as error:
        raise InputError("formula", str(error)) from None
    now = moments[min(step, len(moments) - 1)]
    key = now.key or f"∂{graph.names[-1]}/∂(node)"
    picture = draw(graph, key, now.values_known, now.derivatives, now.lit, mode == "reverse")

    rows: list[list[str | Span]] = []
    for index, (name, recipe) in enumerate(zip(graph.names, graph.recipes)):
        slopes = ", ".join(f"{graph.names[p]}: {number(slope)}" for p, slope in graph.edges(index))
        if recipe:
            known = Span(slopes if index < now.values_known else "", "gradient")
            rows.append([f"{'▸ ' * (index == now.lit)}{name} = {recipe}", known])
    work = now.work + [""] * (len(gradient) + 1 - len(now.work))
    return Frame(
        [
            picture,
            Lines("This step", work, range(len(now.work)), width=250),
            Table("Local slopes", ["operation", "slope for"], rows, width=250),
        ],
        now.caption,
        facts={"value": graph.nodes[-1].data, "gradient": gradient, "shown": now.derivatives},
    )
