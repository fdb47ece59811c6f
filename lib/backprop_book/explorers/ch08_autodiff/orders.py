"""The same local rule, applied to the nodes in different orders."""

from collections.abc import Callable

from ...core import autodiff
from ...core.autodiff import Value
from ...core.formula import parse
from ...core.forward_mode import Dual
from ...drawing import Lines, number
from ..kit import Choice, Frame, Playhead, explorer
from .expression import Order, PassBack
from .graphs import Graph, build, draw

FORMULAS = {"even": "2x^2 + 3x^2", "uneven": "x^2 + 3(x^2 + 1)"}
X = 3.0
MOST_VISITS = 5


def _every_path(node: Value) -> list[Value]:
    return [node] + [later for parent, _ in node.edges[::-1] for later in _every_path(parent)]


def _depth_first(output: Value) -> list[Value]:
    return list(dict.fromkeys(_every_path(output)))


def _nearest_first(output: Value) -> list[Value]:
    order = [output]
    for node in order:
        order += [parent for parent, _ in node.edges if parent not in order]
    return order


def _fault(graph: Graph, visits: list[int]) -> str:
    """What is wrong with the last of these visits, if anything."""
    *earlier, index = visits
    if index in earlier:
        return "again, so part of its gradient is sent twice"
    users = [user for user in range(len(graph.nodes)) if index in graph.parents(user)]
    late = [graph.names[user] for user in users if user not in earlier]
    return f"too early, before hearing from {' and '.join(late)}" if late else ""


@explorer(
    "Does the order of the visits matter?",
    step=Playhead(
        "Visits",
        range(MOST_VISITS + 1),
        MOST_VISITS,
        [*map(str, range(MOST_VISITS)), "all"],
        speed=0.7,
    ),
    order=Choice(
        "Order",
        {
            "depth": "depth first",
            "paths": "along every path",
            "nearest": "nearest first",
            "ready": "wait for all users",
        },
        "depth",
    ),
    shape=Choice("Formula", {"even": "2x² + 3x²", "uneven": "x² + 3(x² + 1)"}, "even"),
)
def visit_order(
    step: int,
    order: str,
    shape: str,
    pass_back: PassBack = autodiff.pass_back,
    backward_order: Order = autodiff.backward_order,
) -> Frame:
    formula = parse(FORMULAS[shape], ["x"])
    graph = build(formula, {"x": X})
    truth = formula.evaluate({"x": Dual(X, tangent=1)})[-1].tangent
    nodes, names = graph.nodes, graph.names
    orders: dict[str, Callable[[Value], list[Value]]] = {
        "depth": _depth_first,
        "paths": _every_path,
        "nearest": _nearest_first,
        "ready": backward_order,
    }
    visits = [nodes.index(node) for node in orders[order](nodes[-1]) if node.edges]
    done = visits if step == MOST_VISITS else visits[:step]

    nodes[-1].grad = 1.0
    lines, faults = [], {}
    for count, index in enumerate(done, 1):
        pass_back(nodes[index])
        sent = (f"{number(nodes[index].grad * s)} to {names[p]}" for p, s in graph.edges(index))
        fault = _fault(graph, done[:count])
        if fault:
            faults[index] = f"{names[index]} is visited {fault}"
        line = f"{count}. {names[index]} holds {number(nodes[index].grad)}, and sends "
        lines.append(line + " and ".join(sent) + (f": {fault}" if fault else ""))
    lines += [f"{count}. {names[i]}" for count, i in enumerate(visits, 1) if count > len(done)]

    found = nodes[0].grad
    blame = next((f" {fault}." for fault in reversed(faults.values())), "")
    if len(done) < len(visits):
        caption = f"After {len(done)} of {len(visits)} visits, x holds {number(found)}.{blame}"
    elif found == truth:
        caption = f"This order gives {number(found)}, which is right."
    else:
        caption = f"This order gives {number(found)}, but the derivative is {number(truth)}.{blame}"
    lit = done[-1] if 0 < step <= len(visits) else None
    grads = {index: node.grad for index, node in enumerate(nodes)}
    return Frame(
        [
            draw(graph, "gradient so far", len(nodes), grads, lit, True, faults),
            Lines("The visits", lines, [len(done) - 1] * (lit is not None), width=340),
        ],
        caption,
        readouts={"x.grad": number(found), "true derivative": number(truth)},
        facts={"found": found, "truth": truth, "faults": list(faults.values())},
    )
