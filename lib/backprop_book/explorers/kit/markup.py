"""A figure's HTML: its controls and its first frame. view/figure.js brings it to life."""

import json
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from .controls import (
    Checklist,
    Choice,
    Column,
    Columns,
    Control,
    Playhead,
    Sketch,
    Slider,
    Text,
    Toggle,
    Upload,
)
from .explorer import Explorer
from .frames import Offer


def button(action: str, words: str) -> str:
    return f'<button type="button" data-action="{action}">{words}</button>'


def _group(label: str, body: str) -> str:
    return f'<div role="group" aria-label="{label}"><span>{label}</span>{body}</div>'


def _options(options: Iterable[tuple[str, str]], chosen: Iterable[str]) -> str:
    return "".join(
        f'<option value="{escape(key)}"{" selected" * (key in chosen)}>{escape(text)}</option>'
        for key, text in options
    )


def _checkbox(name: str, key: str, text: str, checked: bool) -> str:
    box = f'<input type="checkbox" name="{name}" value="{escape(key)}"{" checked" * checked}>'
    return f'<label class="bb-check">{box} {escape(text)}</label>'


def _input(name: str, control: Control, value: Any, offer: Offer) -> str:
    label = escape(control.label)
    match control:
        case Slider():
            index = list(control.stops).index(value)
            text = escape(control.texts()[index])
            return (
                f'<label><span>{label} <b aria-hidden="true">{text}</b></span>'
                f'<input type="range" name="{name}" min="0" max="{len(control.stops) - 1}" '
                f'value="{index}" aria-valuetext="{text}" autocomplete="off"></label>'
            )
        case Toggle():
            return _checkbox(name, "on", control.label, value)
        case Checklist():
            options = control.options.items()
            boxes = "".join(_checkbox(name, key, text, key in value) for key, text in options)
            return _group(label, f'<div class="bb-checks">{boxes}</div>')
        case Columns():
            boxes = "".join(_checkbox(name, key, key, key in offer.chosen) for key in offer.options)
            return _group(label, f'<div class="bb-checks">{boxes}</div>')
        case Choice() | Column():
            items = (
                _options(control.options.items(), [value])
                if isinstance(control, Choice)
                else _options(zip(offer.options, offer.options), offer.chosen)
            )
            return f'<label><span>{label}</span><select name="{name}">{items}</select></label>'
        case Text():
            return (
                f'<label><span>{label}</span><input type="text" name="{name}" spellcheck="false" '
                f'value="{escape(value)}" autocomplete="off" autocapitalize="off"></label>'
            )
        case Sketch():
            buttons = button("undo", "Undo") + button("clear", "Clear")
            return _group(label, f'<div class="bb-buttons">{buttons}</div>')
        case Upload():
            return (
                f'<label><span>{label}</span><input type="file" name="{name}"></label>'
                '<textarea rows="1" aria-label="Or paste cells from a spreadsheet" '
                'placeholder="…or paste cells here" spellcheck="false"></textarea>'
            )
    raise TypeError(f"{name} is not a control: {control!r}")


def _controls(
    explorer: Explorer, values: Mapping[str, Any], offers: Mapping[str, Any], sliders: bool
) -> str:
    def cell(name: str, kind: str, body: str) -> str:
        problem = '<div class="bb-problem" role="alert"></div>'
        return f'<div class="bb-control bb-{kind}" data-control="{name}">{body}{problem}</div>'

    cells = []
    for name, control in explorer.controls.items():
        if sliders or not isinstance(control, Slider):
            kind = type(control).__name__.lower()
            offer = Offer(**offers[name]) if name in offers else Offer([], [])
            cells.append(cell(name, kind, _input(name, control, values[name], offer)))
        if isinstance(control, Playhead):
            actions = {"reset": "Reset", "back": "Back", "play": "Play", "next": "Next"}
            buttons = "".join(button(action, words) for action, words in actions.items())
            cells.append(cell(name, "transport", f'<div class="bb-buttons">{buttons}</div>'))
    return "".join(cells)


def figure_markup(
    explorer: Explorer, values: Mapping[str, Any], frame: Mapping[str, Any], sliders: bool = True
) -> str:
    """The whole figure. A host that brings its own sliders passes `sliders=False`."""
    rest = {key: item for key, item in frame.items() if key not in ("parts", "readouts")}
    spec = escape(json.dumps({**explorer.describe(), "values": values, "first": rest}), quote=False)
    controls = _controls(explorer, values, frame.get("offers", {}), sliders)
    return (
        f'<figure class="bb-figure" data-explorer="{explorer.name}" data-state="still" '
        f'data-frame="0" aria-label="{escape(explorer.title)}">'
        f'<div class="bb-spec" hidden>{spec}</div>'
        f'<div class="bb-heading"><strong>{escape(explorer.title)}</strong>'
        '<div class="bb-tools"></div></div>'
        f'<div class="bb-controls">{controls}</div>'
        f'<div class="bb-parts">{"".join(frame.get("parts", []))}</div>'
        f'<dl class="bb-readouts">{frame.get("readouts", "")}</dl>'
        '<div class="bb-status"></div><pre class="bb-error" role="alert"></pre>'
        f'<figcaption aria-live="polite">{escape(frame.get("caption", ""))}</figcaption></figure>'
    )
