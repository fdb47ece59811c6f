"""Give a reader their own copy of the chapters, and open it in JupyterLab."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from ..locations import SOURCE


def copy_chapters(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy each page that `folder` lacks. Return those copied, and those kept that differ."""
    copied, kept = [], []
    book = SOURCE / "book"
    for page in sorted([*book.rglob("*.ipynb"), *book.rglob("*.md")]):
        if ".ipynb_checkpoints" in page.parts:
            continue
        target = folder / page.relative_to(book)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(page, target)
            copied.append(target)
        elif target.read_bytes() != page.read_bytes():
            kept.append(target)
    return copied, kept


def open_lab(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main

    sys.argv = [
        "jupyter-lab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.kernel_websocket_connection_class={__package__}.connection.PromptConnection",
        "--LabApp.default_url=/lab/tree/index.ipynb",
        *options,
    ]
    main()  # type: ignore[no-untyped-call]
