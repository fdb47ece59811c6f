"""Editing and running code on the site."""

import nbformat
import pytest
from playwright.sync_api import expect

from backprop_book import exercises
from backprop_book.chapters import role, stored_output
from backprop_book.core import network
from backprop_book.exercises.kit import Coding
from backprop_book.sources import plain_source
from tests.browser.reader import LOGISTIC, figure_on, press, redrawing, retype, run
from tools import refresh

CHAPTERS = {path.stem: nbformat.read(path, 4).cells for path in refresh.notebooks()}
ALGORITHM = "[data-role=code][data-source^='def gradients(']"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_cell_gives_its_stored_output_and_every_solution_passes(reader, chapter):
    page = reader.open(f"book/{chapter}.html")
    for cell in (cell for cell in CHAPTERS[chapter] if cell.cell_type == "code"):
        shown = page.locator(f"[data-cell='{cell.id}']")
        if role(cell) == "code":
            assert run(shown) == stored_output(cell), cell.id
        if role(cell) != "exercise":
            continue
        exercise, box = exercises.find(cell.id), page.locator(f"[data-exercise={cell.id}]")
        if isinstance(exercise, Coding):
            run(shown)
            expect(box).to_have_attribute("data-status", "unattempted")
            retype(shown, f"{plain_source(exercise.function)}\ncheck({cell.id!r}, {cell.id})")
            run(shown)
        else:
            if exercise.kind == "number":
                box.locator("input").fill(f"{exercise.answer:.10g}")
            else:
                box.locator(f"[value='{exercise.answer}']").check()
            box.locator("button").click()
        expect(box).to_have_attribute("data-status", "correct")
        expect(box.locator("details[open]")).to_have_count(0)


def test_an_edited_algorithm_changes_its_figure_once_it_is_run(reader):
    page = reader.open(LOGISTIC)
    figure, cell = figure_on(page, "logistic_descent"), page.locator(ALGORITHM)
    caption = figure.locator("figcaption").text_content()
    retype(
        cell,
        cell.get_attribute("data-source").replace("return grad_weights", "return -grad_weights"),
    )
    page.reload()
    expect(cell).to_contain_text("return -grad_weights")
    figure_on(page, "logistic_descent")
    run(page.locator("[data-role=code]").first)
    expect(figure).not_to_have_attribute("data-edited", "")
    with redrawing(figure):
        run(cell)
    expect(figure).to_contain_text("running your edited code")
    assert figure.locator("figcaption").text_content() != caption
    press(figure, "Use the book's code")
    expect(figure.locator("figcaption")).to_have_text(caption)
    expect(cell).to_contain_text("return -grad_weights")


def test_endless_loops_and_floods_end_and_the_page_recovers(reader):
    page = reader.open(LOGISTIC)
    figure, cell = figure_on(page, "logistic_descent"), page.locator(ALGORITHM)
    retype(cell, "for n in range(1000): print(n)\nprint('begun')\nwhile True: pass")
    press(cell, "Run")
    expect(cell.locator(".bb-output")).to_contain_text("begun")
    press(cell, "Stop")
    retype(cell, "while True: print('again')")
    assert "printed over" in run(cell)

    retype(cell, "def gradients(*arguments):\n    while True: pass")
    run(cell)
    press(figure, "Stop")
    expect(figure).to_contain_text("back on the book's code")
    figure_on(page, "logistic_descent")
    with redrawing(figure):
        figure.locator("[name=rate]").fill("4")


def test_a_deep_graph_is_freed_without_a_crash(reader):
    cell = reader.open(LOGISTIC).locator(ALGORITHM)
    source = (
        "from backprop_book.core.autodiff import Value\n"
        "w = Value(1)\nloss = sum(w * w for _ in range(50_000))\nloss.backward()\n"
        "del loss\nprint(w.grad)"
    )
    retype(cell, source)
    assert run(cell) == "100000.0\n"


def test_a_crash_is_explained_and_the_next_run_works(reader):
    reader.tolerated = ("",)  # Pyodide reports its own death at length.
    cell = reader.open(LOGISTIC).locator(ALGORITHM)
    retype(cell, "class Loop:\n    def __repr__(self): return repr(self)\nLoop()")
    assert "calls itself without end" in run(cell)
    retype(cell, "1 + 1")
    assert run(cell) == "2\n"


def test_help_works_and_input_says_why_it_cannot(reader):
    cell = reader.open(LOGISTIC).locator(ALGORITHM)
    retype(cell, "exit()")
    run(cell)
    retype(cell, "from backprop_book.core import network\nhelp(network.forward)\ninput()")
    output = run(cell)
    assert network.forward.__doc__.splitlines()[0] in output
    assert "input() needs the notebook" in output


def test_output_is_text_and_tracebacks_have_the_readers_line_numbers(reader):
    page = reader.open(LOGISTIC)
    assert not page.evaluate("performance.getEntries().some(entry => /editor/.test(entry.name))")
    cell = page.locator(ALGORITHM)
    retype(cell, "print('<b>bold</b>')\n\nraise ValueError('<img src=x>')")
    output = run(cell)
    assert output.startswith("<b>bold</b>")
    assert ", line 3, in" in output
    expect(cell.locator(".bb-output :is(b, img)")).to_have_count(0)


def test_a_wrong_answer_gets_its_cause_and_a_failing_case(reader):
    box = reader.open(LOGISTIC).locator("[data-exercise=weights_gradient]")
    cell = box.locator("[data-cell]")
    summed = "return inputs.T @ (sigmoid(inputs @ weights + bias) - labels)"
    retype(cell, cell.get_attribute("data-source").replace("return ...", summed))
    run(cell)
    expect(box.locator(".bb-verdict")).to_contain_text("missing 1/m")
    expect(box.locator(".bb-verdict pre")).to_contain_text("expected:")
