"""Runs inside Pyodide at build time, and writes the archives that the browser downloads.

Compiling source is most of a stock start, so every module that a start imports ships as
bytecode. Other modules ship as source, which is smaller, or not at all.
"""

import gzip
import importlib
import importlib.util
import io
import marshal
import site
import sys
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

Files = Iterable[tuple[str, bytes]]

SITE = site.getsitepackages()[0]
STDLIB = next(entry for entry in sys.path if entry.endswith(".zip"))
STARTUP = (
    *("numpy", "numpy.random", "numpy.linalg", "numpy.typing", "numpy.ma", "contourpy"),
    *("ast", "base64", "copy", "csv", "dataclasses", "decimal", "fractions", "gzip", "html"),
    *("importlib.resources", "importlib.readers", "json", "linecache", "string", "symtable"),
    *("textwrap", "traceback", "encodings.cp437"),
)
UNUSED = (
    *("*/tests/*", "*.pyi", "*.h", "*.a", "*.pxd", "*.pyx", "*.ini", "*.pc", "*.c", "*.cpp"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_pyinstaller/*", "numpy/*/_examples/*"),
    *("numpy/*_tests.*", "numpy/_core/_simd.*", "numpy/conftest.py", "contourpy/util/*"),
    *("pydoc_data/*", "multiprocessing/*", "http/*", "xmlrpc/*", "wsgiref/*"),
    *("_pydecimal.py", "_pydatetime.py", "_pyio.py", "mailbox.py", "imaplib.py", "smtplib.py"),
    *("email/*", "unittest/*", "asyncio/*", "concurrent/*", "logging/*", "ctypes/*", "sqlite3/*"),
    *("urllib/r*", "xml/dom/*", "xml/sax/*", "pdb.py", "bdb.py", "doctest.py", "tarfile.py"),
    *("pickletools.py", "optparse.py", "argparse.py", "configparser.py", "ftplib.py", "poplib.py"),
    *("plistlib.py", "socketserver.py", "modulefinder.py", "compileall.py", "trace.py", "wave.py"),
    *("encodings/cp[!1]*", "encodings/cp1[!2]*", "encodings/iso*", "encodings/mac_[!r]*"),
    *("numpy/linalg/lapack_lite.*", "numpy/core/*", "numpy/fft/*", "numpy/*.md"),
    *("_pyrepl/[!_p]*", "_pyrepl/_[!_]*"),  # help() needs its pager.
    *("*.dist-info/RECORD", "*.dist-info/METADATA"),
)
LIBRARY_LEFT_OUT = ("site", "notebook", "view", "source", "classroom", "cli.py")


def _bytecode(source: bytes, path: str, optimize: int) -> bytes:
    """A .pyc file that is trusted without a look at its source."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    flags = (1).to_bytes(4, "little")
    return importlib.util.MAGIC_NUMBER + flags + bytes(8) + marshal.dumps(code)


def _write(name: str, files: Files) -> None:
    """A zip, gzipped as a whole: that is smaller, and the browser's own code inflates it.

    It is not named .gz, which some hosts would inflate on the way and others would not.
    """
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for path, content in files:
            archive.writestr(zipfile.ZipInfo(path), content)
    Path(f"/target/{name}.pack").write_bytes(gzip.compress(stored.getvalue(), mtime=0))


def _slimmed(archives: Iterable[Path], home: str, loaded: set[str]) -> Iterator[tuple[str, bytes]]:
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(".py") and f"{home}/{name}" in loaded:
                    # Pyodide reads its own docstrings as it starts; the rest can go.
                    optimize = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
                    yield f"{name}c", _bytecode(archive.read(name), f"{home}/{name}", optimize)
                elif not name.endswith("/") and not any(fnmatch(name, rule) for rule in UNUSED):
                    yield name, archive.read(name)


def _loaded_by(modules: Iterable[str]) -> set[str]:
    for module in modules:
        importlib.import_module(module)
    return {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


def pack_packages() -> None:
    for wheel in Path("/wheels").glob("*/*.whl"):
        zipfile.ZipFile(wheel).extractall(SITE)
    importlib.invalidate_caches()
    _write("stdlib", _slimmed([Path(STDLIB)], STDLIB, _loaded_by(STARTUP)))
    loaded = _loaded_by(["charset_normalizer", "openpyxl"])
    for group in Path("/wheels").iterdir():
        _write(group.name, _slimmed(sorted(group.glob("*.whl")), SITE, loaded))


def _library_files() -> Iterator[tuple[str, bytes]]:
    """Source, which figures and exercises show, and bytecode for what every page imports."""
    for path in sorted(Path("/library").rglob("*")):
        parts = path.relative_to("/library").parts
        if path.is_file() and parts[0] not in LIBRARY_LEFT_OUT and "__pycache__" not in parts:
            name, content = "/".join(["backprop_book", *parts]), path.read_bytes()
            yield name, content
            if name.endswith(".py") and not fnmatch(name, "*/ch[0-9][0-9]_*"):
                yield (
                    importlib.util.cache_from_source(name),
                    _bytecode(content, f"{SITE}/{name}", 0),
                )


def pack_library() -> None:
    _write("library", _library_files())
