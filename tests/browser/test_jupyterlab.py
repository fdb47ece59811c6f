"""A real JupyterLab, started by `backprop-book lab`."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.reader import press, redrawing
from tools import servers


@pytest.fixture(scope="module")
def lab():
    with servers.lab() as lab:
        yield lab


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1300, "height": 1500}) as page:
        yield page


def test_a_chapter_runs_twice_and_its_sliders_links_and_buttons_work(lab, page):
    lab.open(page, "04-logistic-regression")
    lab.run_all(page)
    lab.run_all(page)
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    assert code[-1]["execution_count"] == 2 * len(code)
    assert "error" not in {output["output_type"] for cell in code for output in cell["outputs"]}

    index = next(n for n, cell in enumerate(cells) if "logistic_descent.show" in cell["source"])
    page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'start')", index)
    widget = page.locator(".bb-widget", has=page.locator("[data-explorer=logistic_descent]"))
    figure, readouts = widget.locator("figure"), widget.locator(".widget-readout")
    picture = figure.locator(".bb-parts").inner_html()
    with redrawing(figure):
        widget.locator(".noUi-handle").first.press("Home")
    assert figure.locator(".bb-parts").inner_html() != picture
    press(figure, "Play")
    expect(readouts.nth(1)).to_have_text(re.compile(r"^[1-9]\d$"))
    press(figure, "Reset")
    expect(readouts.nth(1)).to_have_text("0")

    link = page.locator("a[href*='logistic_descent&rate=']").first
    rate = re.search("rate=([^&]+)", link.get_attribute("href"))[1]
    link.click()
    expect(readouts.first).to_have_text(rate)
    expect(figure.locator("figcaption")).to_contain_text(f"At rate {rate},")


def test_the_manuals_own_figure_works_and_python_can_move_its_slider(lab, page):
    manual = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    lab.run(page, example, "shown = parabola.show()\nshown", "shown.sliders['a'].value = 2")
    expect(page.locator("figcaption")).to_have_text("At x = 1 the slope is 4.0.")


NOTES_WHAT_IT_DRAWS = """
from pathlib import Path
from backprop_book.explorers.kit import Frame, Slider, explorer

@explorer("Notes what it draws", a=Slider("a", range(9), 0), b=Slider("b", range(9), 0))
def noting(a, b):
    Path(f"drawn-{a}-{b}").touch()
    return Frame([], "")

noting.show()
"""


def test_pointing_at_a_slider_fetches_its_next_stop(lab, page):
    lab.run(page, NOTES_WHAT_IT_DRAWS)
    expect(page.locator("figure")).to_have_attribute("data-state", "live")
    page.locator(".widget-slider").nth(1).hover()
    for _ in range(900):
        if (lab.folder / "drawn-0-1").exists():
            break
        page.wait_for_timeout(50)
    assert (lab.folder / "drawn-0-1").exists()
    assert not (lab.folder / "drawn-1-0").exists()


def test_a_table_past_the_kernels_message_limit_uploads(lab, page, tmp_path):
    rows = (
        f"{n % 17},{n % 11},{'yes' if n % 17 > 8 else 'no'}{' ' * 400}\n" for n in range(30_000)
    )
    (tmp_path / "big.csv").write_text("alpha,beta,verdict\n" + "".join(rows))
    lab.run(page, "from backprop_book import explorers\nexplorers.own_data.show()")
    page.locator("figure input[type=file]").set_input_files(tmp_path / "big.csv")
    expect(page.locator("figure")).to_contain_text("30,000")
    expect(page.locator("figure")).to_have_attribute("aria-busy", "false")


ENDLESS_AT_ONE = """
from backprop_book.explorers.kit import Choice, Frame, explorer

@explorer("Endless at 1", n=Choice("n", {key: key for key in "012"}, "0"))
def endless(n):
    while n == "1":
        pass
    return Frame([], f"n is {n}.")

endless.show()
"""


def test_a_figure_goes_on_working_after_the_kernel_is_interrupted(lab, page):
    lab.run(page, ENDLESS_AT_ONE)
    page.locator("figure select").select_option("1")
    expect(page.locator("figure")).to_contain_text("Waiting for the kernel")
    page.wait_for_function(servers.IDLE.replace("idle", "busy"))
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(page.locator(".bb-error")).to_contain_text("KeyboardInterrupt")
    page.locator("figure select").select_option("2")
    expect(page.locator("figcaption")).to_have_text("n is 2.")


def test_two_views_agree_and_a_reload_keeps_the_table_and_the_settings(lab, page):
    lab.run(
        page,
        "from backprop_book import explorers\nshown = explorers.own_data.show()\nshown",
        "shown",
    )
    expect(page.locator("figure")).to_have_count(2)
    first, second = page.locator("figure").all()
    rows = "".join(f"{n % 17},{'yes' if n % 17 > 8 else 'no'}\n" for n in range(77))
    first.locator("textarea").fill(f"alpha,verdict\n{rows}")
    first.locator("[name=model]").select_option("small")
    expect(second.locator("[name=model]")).to_have_value("small")
    expect(second).to_contain_text("Read 77 rows")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    expect(first).to_contain_text("Read 77 rows")
    expect(first.locator("[name=model]")).to_have_value("small")
