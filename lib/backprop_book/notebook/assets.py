"""The view's JavaScript and CSS, read straight from the package: notebooks need no Node."""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
HERE = Path(__file__).parent
FIGURE_STYLES = ("view/palette.css", "view/figure.css", "view/parts.css", "view/controls.css")


def script(entry: Path = HERE / "widget.js") -> str:
    """A module and all that it imports, as the single module that anywidget loads.

    They share one scope afterward, so their top-level names must all differ.
    """
    joined: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in joined:
            source = path.read_text("utf-8")
            for relative in _IMPORT.findall(source):
                add((path.parent / relative).resolve())
            joined[path] = _IMPORT.sub("", source)

    add(entry)
    return "\n".join(joined.values())


def style(*names: str) -> str:
    return "\n".join((HERE.parent / name).read_text("utf-8") for name in names)
