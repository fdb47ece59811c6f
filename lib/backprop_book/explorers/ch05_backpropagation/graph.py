"""The running network as a graph, with each neuron opened up into its sum and its sigmoid."""

from ...drawing import Color, Diagram, text_width
from ...drawing.diagram import Node
from .script import STEPS, Stage, Step
from .sweep import Sweep, brief, symbol

TOP, MIDDLE, BOTTOM = 106, 186, 266
# Each node's center, and the place for its name.
NODES = {
    "x1": ((18, TOP), (18, TOP - 28)),
    "x2": ((18, BOTTOM), (18, BOTTOM + 28)),
    "z1": ((132, TOP), (132, TOP - 33)),
    "z2": ((132, BOTTOM), (132, BOTTOM + 32)),
    "h1": ((207, TOP), (201, TOP - 33)),
    "h2": ((207, BOTTOM), (201, BOTTOM + 32)),
    "z": ((307, TOP), (331, TOP - 27)),
    "prediction": ((307, MIDDLE), (331, MIDDLE - 29)),
    "L": ((307, BOTTOM), (307, BOTTOM + 32)),
}
# Each parameter's edge, and the center of its two-line label. A bias starts at its label.
WIRES = {
    "w11": ("x1", "z1", (72, TOP - 30)),
    "w12": ("x1", "z2", (45, TOP + 48)),
    "w21": ("x2", "z1", (45, BOTTOM - 48)),
    "w22": ("x2", "z2", (72, BOTTOM + 30)),
    "v1": ("h1", "z", (256, TOP - 31)),
    "v2": ("h2", "z", (238, MIDDLE + 17)),
    "b1": ("b1", "z1", (156, TOP + 55)),
    "b2": ("b2", "z2", (156, BOTTOM - 55)),
    "c": ("c", "z", (304, TOP - 65)),
}
LINKS = {
    "sigmoid z1": ("z1", "h1", (169, TOP - 17)),
    "sigmoid z2": ("z2", "h2", (169, BOTTOM + 16)),
    "sigmoid z": ("z", "prediction", (296, TOP + 39)),
    "loss": ("prediction", "L", (282, MIDDLE + 39)),
}
STAGE_COLORS: dict[Stage, Color] = {
    "forward": "value",
    "loss": "loss",
    "backward": "gradient",
    "update": "parameter",
    "result": "value",
}
# The step, counted from 1, at which each gradient is found.
FOUND_AT = {step.target: n for n, step in enumerate(STEPS, 1) if step.stage == "backward"}


def _draw_stages(diagram: Diagram, current: Stage) -> None:
    for place, (stage, color) in enumerate(STAGE_COLORS.items()):
        left, here = 68 * place, stage == current
        diagram.text(left + 34, 8, stage, color if here else "muted", bold=here)
        diagram.rect(left + 2, 18, 64, 3 if here else 1, color if here else "faint")
        first = next(n for n, step in enumerate(STEPS, 1) if step.stage == stage)
        diagram.hotspot(left, 0, 68, 24, step=first)


def _draw_nodes(
    diagram: Diagram, step: Step, values: dict[str, str], gradients: dict[str, str]
) -> dict[str, Node]:
    nodes = {}
    for key, ((x, y), name_place) in NODES.items():
        own: Color = "loss" if key == "L" else "value"
        lit = key == step.target
        rim: Color = "gradient" if key in gradients else own if key in values else "faint"
        radius, width = (16, 0) if key.startswith("x") else (20, 55)
        nodes[key] = diagram.node(x, y, "", rim, radius, width, lit)
        diagram.text(*name_place, symbol(key), bold=lit)
        if key in gradients:
            diagram.text(x, y - 8, values[key], own)
            diagram.text(x, y + 7, gradients[key], "gradient", bold=lit or key == step.source)
        elif key in values:
            diagram.text(x, y, values[key], own, bold=lit)
    return nodes


def _draw_parameter(diagram: Diagram, key: str, value: str, gradient: str, lit: bool) -> None:
    x, y = WIRES[key][2]
    words = f"{symbol(key)} = {value}".replace("= ≈", "≈")
    span, rows = min(max(text_width(words), text_width(gradient)), 82), 2 if gradient else 1
    area = (x - span / 2, y - 8 * rows, span, 16 * rows + 1)
    if key in ("w12", "w21", "v2"):  # These labels sit on their edges.
        diagram.rect(*area, "paper")
    if lit and gradient:
        diagram.outline(x - span / 2 - 3, y - 17, span + 6, 34, "gradient", 1.5)
    diagram.text(x, y - 8 * (rows - 1), words, "parameter")
    if gradient:
        diagram.text(x, y + 7, gradient, "gradient", bold=lit)


def draw_graph(number: int, sweep: Sweep) -> Diagram:
    """The graph as it stands after step `number`. Clicking a label goes to its gradient's step."""
    step, done = STEPS[number - 1], STEPS[:number]
    state = sweep.after if step.stage == "result" else sweep.before
    parameters = sweep.after if step.stage in ("update", "result") else sweep.before
    known = {"x1", "x2", *(past.target for past in done)}
    values = {key: brief(state[key]) for key in NODES if key in known}
    gradients = {
        key: brief(sweep.gradient[key])
        for key, at in FOUND_AT.items()
        # The update needs only the parameters' gradients, and the result needs none.
        if at <= number and (step.stage == "backward" or (step.stage == "update" and key in WIRES))
    }
    diagram = Diagram("Values, with their gradients beneath", 340, 314)
    _draw_stages(diagram, step.stage)
    nodes = _draw_nodes(diagram, step, values, gradients)

    for key, (start, end, (x, y)) in (WIRES | LINKS).items():
        lit = key in step.edges
        ends = [nodes.get(start, Node(x, y, 14, 24)), nodes[end]]
        tail, tip = ends[::-1] if lit and step.stage == "backward" else ends
        color = STAGE_COLORS[step.stage] if lit else "muted" if end in values else "faint"
        heavy = lit and step.stage != "update"
        diagram.edge(tail, tip, color, 2.2 if heavy else 1.2, lit=heavy)
        if key in WIRES:
            value, gradient = brief(parameters[key]), gradients.get(key, "")
            _draw_parameter(diagram, key, value, gradient, key == step.target)
        else:
            diagram.text(x, y, f"y = {state['y']:g}" if key == "loss" else "σ", "muted")

    for key, at in FOUND_AT.items():
        x, y = WIRES[key][2] if key in WIRES else NODES[key][0]
        diagram.hotspot(x - 25, y - 17, 50, 34, step=at)
    return diagram
