"""The site's figures, from still to baked to live."""

import re
from urllib.parse import urlencode

import nbformat
import pytest
from playwright.sync_api import expect

from backprop_book import explorers
from backprop_book.chapters import figure_name
from backprop_book.explorers import logistic_descent
from backprop_book.explorers.kit import Checklist, Choice, Slider, Toggle
from tests.browser.reader import LOGISTIC, PHONE, figure_on, press, redrawing
from tools import refresh

HOMES = {
    path.stem: names
    for path in refresh.notebooks()
    if (names := list(filter(None, map(figure_name, nbformat.read(path, 4).cells))))
}
# Some of the sandbox's runs are chaotic: after many epochs, last digits have grown into first ones.
CALM = {"sandbox": {"epoch": 2}}
FOLLOW = "hash => { history.replaceState(null, '', hash); dispatchEvent(new Event('hashchange')) }"
NUMBER = re.compile(r"\d+(?:\.\d+)?")


def move(figure, name, control):
    """Move a control off its default, and return its new value."""
    field = figure.locator(f"[name={name}]")
    if isinstance(control, Slider):
        index = control.stops.index(control.default)
        index += -1 if index else 1
        field.fill(str(index))
        return control.stops[index]
    if isinstance(control, Toggle):
        field.set_checked(not control.default)
        return not control.default
    key = next(key for key in control.options if key not in (control.default, *control.default))
    if isinstance(control, Checklist):
        figure.locator(f"[name={name}][value='{key}']").check()
        return (*control.default, key)
    field.select_option(key)
    return key


def assert_shows(figure, frame):
    shown = " ".join(
        [figure.locator("figcaption").text_content(), *figure.locator("dd").all_text_contents()]
    )
    native = " ".join([frame.caption, *frame.readouts.values()])
    # Rounding noise, such as a checker's 10⁻¹¹, differs between machines.
    shown, native = (
        re.sub(r"([\d.]+×)?10⁻([⁷⁸⁹]|¹[⁰¹²³⁴⁵⁶⁷⁸⁹])", "tiny", t) for t in (shown, native)
    )
    assert NUMBER.sub("#", shown) == NUMBER.sub("#", native)
    numbers = [list(map(float, NUMBER.findall(text))) for text in (shown, native)]
    assert numbers[0] == pytest.approx(numbers[1], rel=1e-3), (shown, native)


def test_every_figure_is_in_the_book():
    assert {name for names in HOMES.values() for name in names} == set(explorers.names())


@pytest.mark.parametrize("chapter", HOMES)
def test_every_control_moves_its_figure_to_the_numbers_of_native_python(reader, chapter):
    page = reader.open(f"book/{chapter}.html")
    for name in HOMES[chapter]:
        explorer, figure = getattr(explorers, name), figure_on(page, name)
        base = CALM.get(name, {})
        link = f"#{urlencode({'v': 1, 'figure': name} | base)}"
        page.evaluate(FOLLOW, link)
        for parameter, control in explorer.controls.items():
            if isinstance(control, Slider | Toggle | Choice | Checklist):
                with redrawing(figure):
                    value = move(figure, parameter, control)
                assert_shows(figure, explorer.frame(**base | {parameter: value}))
                with redrawing(figure):
                    page.evaluate(FOLLOW, link)


def test_without_javascript_the_first_frame_and_the_math_are_there(visit):
    page = visit(java_script_enabled=False).open(LOGISTIC)
    assert_shows(figure_on(page, "logistic_descent", "still"), logistic_descent.frame())
    expect(page.locator(".katex").first).to_be_visible()
    expect(page.locator("button:visible")).to_have_count(0)


def test_one_slider_answers_before_python_and_any_combination_after(reader):
    release = reader.hold_python()
    figure = figure_on(reader.open(LOGISTIC), "logistic_descent", "baked")
    with redrawing(figure):
        figure.locator("[name=rate]").fill("0")
    rate = logistic_descent.controls["rate"].stops[0]
    assert_shows(figure, logistic_descent.frame(rate=rate))
    with redrawing(figure):
        figure.locator("[name=step]").fill("7")
        expect(figure.get_by_role("progressbar")).to_be_visible()
        release()
    assert_shows(figure, logistic_descent.frame(rate=rate, step=7))
    expect(figure.locator(".bb-status")).to_be_empty()


@pytest.mark.parametrize("file", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm", "numpy.pack"])
def test_a_failed_download_says_so_and_can_be_retried(reader, file):
    reader.tolerated = ("Failed to", "failed")
    reader.context.route(f"**/{file}", lambda route: route.abort())
    figure = figure_on(reader.open(LOGISTIC), "logistic_descent", "error")
    expect(figure).to_contain_text("Python could not start")
    with redrawing(figure):
        figure.locator("[name=rate]").fill("3")
    reader.context.unroute(f"**/{file}")
    press(figure, "Retry")
    expect(figure).to_have_attribute("data-state", "live")


def test_python_starts_on_a_host_that_does_not_know_webassembly(reader):
    def mislabel(route):
        route.fulfill(body=route.fetch().body(), content_type="application/octet-stream")

    reader.context.route("**/*.wasm", mislabel)
    figure_on(reader.open(LOGISTIC), "logistic_descent", "live")


def test_a_sign_in_page_in_place_of_python_says_so(reader):
    reader.tolerated = ("",)
    reader.context.route("**/*.wasm", lambda route: route.fulfill(body="<h1>Sign in</h1>"))
    figure = figure_on(reader.open(LOGISTIC), "logistic_descent", "error")
    expect(figure).to_contain_text("Python could not start")


def test_play_pause_step_and_reset(reader):
    figure = figure_on(reader.open(LOGISTIC), "logistic_descent")
    step = figure.locator("[name=step]")
    press(figure, "Play")
    expect(step).to_have_value(re.compile(r"^[1-9]\d$"))
    press(figure, "Pause")
    paused = int(step.input_value())
    figure.page.wait_for_timeout(300)
    press(figure, "Next")
    expect(step).to_have_value(str(paused + 1))
    with redrawing(figure):
        press(figure, "Reset")
    assert_shows(figure, logistic_descent.frame(step=0))


def test_a_wild_drag_builds_no_queue_and_ends_on_the_last_value(reader):
    figure = figure_on(reader.open(LOGISTIC), "logistic_descent")
    with redrawing(figure):
        figure.locator("[name=step]").evaluate("""field => {
            for (let step = 0; step <= 150; step++) {
                field.value = step;
                field.dispatchEvent(new Event("input", {bubbles: true}));
            }
        }""")
    assert_shows(figure, logistic_descent.frame(step=150))
    assert int(figure.get_attribute("data-frame")) <= 2


WATCH_REQUESTS = """
performance.now = () => 0;
globalThis.rates = [];
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message) {
    rates.push(message.request.values?.rate);
    postMessage.call(this, message);
};"""


def test_a_resting_hand_gets_distant_stops_fetched(reader):
    # A figure fetches ahead only while its frames come quickly, so the page's clock stands still.
    reader.context.add_init_script(WATCH_REQUESTS)
    figure = figure_on(reader.open("figures/logistic_descent.html"), "logistic_descent")
    figure.locator("[name=rate]").hover()
    figure.page.wait_for_function("rates.includes(0.001)")
    with redrawing(figure):
        figure.locator("[name=rate]").fill("3")
    expect(figure).to_have_attribute("data-cached", "true")
    assert_shows(figure, logistic_descent.frame(rate=0.005))


def test_a_finger_drags_the_start_point(visit):
    reader = visit(**PHONE)
    page = reader.open("book/03-gradient-descent.html")
    figure = figure_on(page, "descent_2d")
    pad = figure.locator("svg[data-pointer]")
    pad.evaluate("pad => pad.scrollIntoView({block: 'end'})")
    box, touch, scroll = (
        pad.bounding_box(),
        reader.context.new_cdp_session(page),
        page.evaluate("scrollY"),
    )
    seen = set()
    for kind, share in (("touchStart", 0.4), ("touchMove", 0.55), ("touchMove", 0.7)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + share * box["height"]}
        with redrawing(figure):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        seen.add(pad.inner_html())
    assert len(seen) == 3
    assert page.evaluate("scrollY") == scroll


def test_a_bad_formula_gets_a_message_and_the_last_picture_stays(reader):
    figure = figure_on(reader.open("book/08-autodiff.html"), "expression_graph")
    box = figure.locator("input[type=text]").first
    with redrawing(figure):
        box.fill("2x + x^2")
    picture = figure.locator(".bb-parts").inner_html()
    for formula in ("9**9**9", "__import__('os')", "log(-1)", "x+" * 400 + "x"):
        box.fill(formula)
        expect(box).to_have_attribute("aria-invalid", "true")
        assert figure.locator(".bb-parts").inner_html() == picture
        box.fill("2x + x^2")
        expect(box).to_have_attribute("aria-invalid", "false")


def percentages(figure):
    expect(figure).to_have_attribute("aria-busy", "false")
    caption = figure.locator("figcaption").text_content()
    return [float(share) for share in re.findall(r"([\d.]+)%", caption)]


def test_the_chapters_preset_learns_the_spiral_and_can_be_stopped_on_the_way(reader):
    page = reader.open("book/12-experiments.html")
    figure = figure_on(page, "sandbox")
    page.get_by_role("link", name="a setting that does it").click()
    figure.get_by_role("button", name="Stop").dispatch_event("click")
    expect(figure).to_contain_text("Stopped partway")
    with redrawing(figure):
        press(figure, "Continue")
    assert min(percentages(figure)) >= 95


def test_the_digits_network_trains_in_the_browser(reader):
    figure = figure_on(reader.open("figures/digits_training.html"), "digits_training")
    with redrawing(figure):
        press(figure, "Back")
    assert min(percentages(figure)) >= 97.5


# Model-made strokes on a unit square, y downward. None is among the network's training shapes.
DIGITS = [
    ["50,10 30,20 22,50 30,82 50,90 70,80 77,48 68,18 48,11"],
    ["54,10 50,50 47,90"],
    ["26,28 38,12 60,11 72,28 60,52 26,88 78,87"],
    ["28,16 55,10 70,25 60,43 44,48 66,55 73,72 56,89 26,84"],
    ["36,10 24,58 80,57", "64,14 62,92"],
    ["72,11 34,12 29,46 52,41 72,56 69,79 48,90 26,82"],
    ["64,10 40,28 27,62 34,86 56,90 71,72 58,54 38,57 29,68"],
    ["24,13 76,12 58,50 44,90"],
    ["68,22 50,10 31,22 44,44 69,66 62,86 40,89 28,72 50,48 68,22"],
    ["70,20 50,10 30,22 33,42 54,45 70,24 68,58 62,91"],
]


def test_the_pad_reads_all_ten_digits_drawn_with_a_mouse(reader):
    page = reader.open("figures/draw_a_digit.html")
    figure, guesses = figure_on(page, "draw_a_digit"), []
    box = figure.locator("svg[data-pointer]").bounding_box()
    for strokes in DIGITS:
        for stroke in strokes:
            for count, point in enumerate(stroke.split()):
                x, y = (0.2 + 0.0055 * int(share) for share in point.split(","))
                page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
                if count == 0:
                    page.mouse.down()
            page.mouse.up()
        expect(figure).to_have_attribute("aria-busy", "false")
        guesses.append(figure.locator("dd").first.text_content()[0])
        press(figure, "Clear")
    assert "".join(guesses) == "0123456789"


def test_the_pad_takes_a_stroke_from_the_keyboard(reader):
    figure = figure_on(reader.open("figures/draw_a_digit.html"), "draw_a_digit")
    pad = figure.get_by_role("application")
    for key in ["ArrowUp"] * 7 + ["Space"] + ["ArrowDown"] * 14:
        pad.press(key)
    expect(figure).to_have_attribute("aria-busy", "false")
    expect(figure.locator("dd").first).to_have_text(re.compile("^1"))
