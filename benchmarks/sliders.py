"""Input to picture, for every control of every figure in both hosts, beside three peers."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from backprop_book import explorers
from backprop_book.explorers.kit import Choice, Control, Explorer, InputError, Slider, Text, Upload
from tools import chromium, sampling, servers

from . import peers

SCRIPT = Path(__file__).with_name("moves.js")
DETAILS = servers.SITE.with_name("bench-sliders.json")
MOVES = "(root, given) => bench.moves(root, ...given)"


class Timing(NamedTuple):
    host: str
    figure: str
    control: str
    settings: str
    cached: bool
    ms: float


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 1600})
    page.add_init_script(path=SCRIPT)
    page.set_default_timeout(120_000)
    return page


def heaviest(figure: Explorer) -> dict[str, Any]:
    """Of its two corners and a few random settings, the one that takes Python longest."""

    def cost(settings: dict[str, Any]) -> float:
        start = time.perf_counter()
        with suppress(InputError):
            figure.frame(**settings).packed()
            return time.perf_counter() - start
        return 0

    figure.frame()
    settings = max(sampling.corners(figure) + sampling.combinations(figure, 6, seed=7), key=cost)
    return {
        name: value for name, value in settings.items() if value != figure.controls[name].default
    }


def _route(control: Control, value: Any) -> list[int]:
    """Where to move a control. It jumps, steps to neighbors, and ends where it began."""
    if isinstance(control, Slider):
        here, count = control.stops.index(value), len(control.stops)
        far = [
            (here + count // 2) % count,
            (here + count // 4) % count,
            (here - count // 4) % count,
        ]
        route = [*far, max(far[-1] - 1, 0), max(far[-1] - 2, 0)]
    elif isinstance(control, Choice):
        here = list(control.options).index(value)
        route = [index for index in range(len(control.options)) if index != here][:4]
    elif isinstance(control, Upload) or (isinstance(control, Text) and control.private):
        return []  # The tables benchmark covers the reader's file.
    else:
        return [1, 0] * 2
    stops = [here, *route, here]
    return [index for before, index in pairwise(stops) if index != before]


def open_figure(page: Page, host: str, where: Any, name: str, settings: dict[str, Any]) -> None:
    if host == "lab":
        where.run(page, f"from backprop_book import explorers\nexplorers.{name}.show(**{settings})")
    else:
        texts = {
            key: ",".join(value) if isinstance(value, tuple) else json.dumps(value).strip('"')
            for key, value in settings.items()
        }
        page.goto(f"{where}figures/{name}.html#{urlencode({'v': 1, 'figure': name} | texts)}")
    page.wait_for_selector("figure[data-state=live]")
    page.locator("figure").evaluate("root => bench.settle(root, 400)")


def close_figure(page: Page, host: str) -> None:
    if host == "lab":
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()


def _every_control(browser: Browser, places: dict[str, Any]) -> Iterator[Timing]:
    for name in os.environ.get("FIGURES", "").split() or explorers.names():
        figure = getattr(explorers, name)
        for label, settings in (("default", {}), ("heaviest", heaviest(figure))):
            for host, where in places.items():
                page = new_page(browser)
                open_figure(page, host, where, name, settings)
                for key, value in figure.values(settings).items():
                    route = _route(figure.controls[key], value)
                    page.wait_for_timeout(400)  # A hand takes a while to reach the next control.
                    moves = page.locator("figure").evaluate(MOVES, [key, route, 30])
                    for kept in {cached for _, cached in moves}:
                        ms = median(ms for ms, cached in moves if cached == kept)
                        yield Timing(host, name, key, label, kept, ms)
                close_figure(page, host)


def _headline(browser: Browser, places: dict[str, Any]) -> float:
    """Print the peers and logistic_descent's learning rate. Return `interact`'s time."""
    rivals = {}
    for name, cell in peers.CELLS.items():
        page = new_page(browser)
        places["lab"].run(page, cell)
        page.wait_for_selector(".noUi-handle")
        page.wait_for_timeout(3000)
        rivals[name] = median(page.evaluate("bench.peer()"))
        print(f"lab, {name}: {rivals[name]:.1f} ms")
        close_figure(page, "lab")
    jumps = [(11 * n) % 28 for n in range(1, 24)]
    # Each route gets a new page, so a route of one move meets a figure with nothing fetched.
    manners = {
        "a stop at a time": [list(range(1, 24))],
        "jumping": [jumps],
        "first touch": [[stop] for stop in jumps[:7]],
    }
    for host, where in places.items():
        for manner, routes in manners.items():
            moves = []
            for route in routes:
                page = new_page(browser)
                open_figure(page, host, where, "logistic_descent", {"rate": 0.001})
                page.locator("figure").evaluate(MOVES, ["step", [199, 200], 400])
                moves += page.locator("figure").evaluate(MOVES, ["rate", route, 150])
                close_figure(page, host)
            ms, kept = median(ms for ms, _ in moves), sum(cached for _, cached in moves)
            leads = ", ".join(f"{theirs / ms:.1f}x {name}" for name, theirs in rivals.items())
            print(
                f"{host}, logistic_descent, {manner} ({kept} of {len(moves)} cached): "
                f"{ms:.1f} ms; {leads}"
            )
    return rivals["interact"]


def measure() -> None:
    with chromium.launch() as browser, servers.lab() as lab, servers.site() as site:
        places = {"lab": lab, "site": site}
        interact = _headline(browser, places)
        timings = list(_every_control(browser, places))
    DETAILS.write_text(json.dumps([timing._asdict() for timing in timings], indent=1))
    for host in places:
        for settings in ("default", "heaviest"):
            for cached in (True, False):
                group = [
                    t for t in timings if (t.host, t.settings, t.cached) == (host, settings, cached)
                ]
                times, worst = [t.ms for t in group], max(group, key=lambda t: t.ms)
                print(
                    f"{host}, {settings}, {'un' * (not cached)}cached, {len(group)} controls: "
                    f"median {median(times):.1f} ms ({interact / median(times):.0f}x interact), "
                    f"9 in 10 under {quantiles(times, n=10)[-1]:.1f} ms, slowest {worst.ms:.1f} ms "
                    f"({interact / worst.ms:.1f}x; {worst.figure}.{worst.control})"
                )
    print(f"Every control's time is in {DETAILS}")
