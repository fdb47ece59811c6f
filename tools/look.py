"""Screenshots of a figure without building the site, and a list of its illegible labels.

python -m tools.look NAME                      its default and each control's ends
python -m tools.look NAME rate=3,step=0 rate=9 just these settings
"""

import ast
import sys
from collections.abc import Mapping, Sequence
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from backprop_book import explorers
from backprop_book.explorers.kit import Explorer
from backprop_book.explorers.kit.markup import figure_markup
from backprop_book.explorers.kit.session import Session
from backprop_book.notebook import assets

from . import chromium, sampling

# The room that a figure gets on the site, at screen widths of 1280 and 360 pixels.
LAPTOP, PHONE = 900, 336
ROOMS = {"laptop": LAPTOP, "phone": PHONE}
Settings = Sequence[Mapping[str, Any]]


def sheet(explorer: Explorer, settings: Settings) -> str:
    """A page with the figure at each of the settings."""
    session, figures = Session(explorer, {}), []
    for setting in settings:
        values = explorer.values(setting)
        while (frame := session.answer(values)).get("progress") is not None:
            pass
        note = escape(f"{dict(setting)} {frame.get('error') or frame.get('problems') or ''}")
        figures.append(f"<section>{note}{figure_markup(explorer, values, frame)}</section>")
    style = assets.style(*assets.FIGURE_STYLES)
    return (
        f"<!doctype html><style>{style} body {{ margin: 0; display: flex; flex-wrap: wrap; "
        "gap: 12px; background: var(--bb-paper); color: var(--bb-muted); font: 12px sans-serif }"
        "section { width: var(--room) } section figure.bb-figure { margin: 0 }"
        f"</style>{''.join(figures)}"
    )


def lay_out(page: Page, html: str, room: int, dark: bool = False) -> list[list[str]]:
    """Show the sheet, and return each figure's legibility faults."""
    page.set_viewport_size({"width": 360 if room == PHONE else 2 * room + 12, "height": 740})
    page.set_content(html)
    page.add_style_tag(content=f":root {{ --room: {room}px }}")
    page.evaluate("dark => document.documentElement.dataset.theme = dark ? 'dark' : ''", dark)
    script = Path(__file__).with_name("legibility.js").read_text("utf-8")
    return page.eval_on_selector_all("figure", script.strip().removesuffix(";"))


def _parse(argument: str) -> dict[str, Any]:
    call = ast.parse(f"f({argument})", mode="eval").body
    assert isinstance(call, ast.Call)
    return {
        str(item.arg): getattr(item.value, "id", None) or ast.literal_eval(item.value)
        for item in call.keywords
    }


def main(name: str, *arguments: str) -> None:
    explorer = getattr(explorers, name)
    settings = [_parse(argument) for argument in arguments] or sampling.extremes(explorer)
    folder = Path("_build/look")
    with chromium.launch() as browser:
        page = browser.new_page()
        for start in range(0, len(settings), 4):
            some = settings[start : start + 4]
            html = sheet(explorer, some)
            for (screen, room), theme in product(ROOMS.items(), ("light", "dark")):
                label = f"{screen}-{theme}"
                for setting, faults in zip(some, lay_out(page, html, room, theme == "dark")):
                    for fault in faults:
                        print(f"{label} {setting}: {fault}")
                if room == PHONE:
                    page.add_style_tag(content="body { width: 1400px }")
                path = folder / f"{name}-{start // 4 + 1}-{label}.png"
                page.screenshot(path=path, full_page=True)
                print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
