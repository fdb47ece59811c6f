"""A figure in Jupyter: ipywidgets sliders above one anywidget view."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakSet

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from ..explorers.kit import Explorer, Slider
from ..explorers.kit.markup import figure_markup
from ..explorers.kit.session import Session
from . import assets


class View(anywidget.AnyWidget):
    """Answers the browser's requests for frames."""

    _esm = assets.script()
    _css = assets.style(*assets.FIGURE_STYLES, "notebook/widget.css")
    markup = traitlets.Unicode().tag(sync=True)
    slider_ids = traitlets.Dict(traitlets.Unicode()).tag(sync=True)
    # What the controls other than sliders are set to, for a second view or a reloaded page.
    settings = traitlets.Dict().tag(sync=True)
    generation = traitlets.Int().tag(sync=True)

    def __init__(self, session: Session, **traits: Any) -> None:
        super().__init__(**traits)
        self.session = session
        self.on_msg(self._answer)

    def _answer(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "piece" in message:
            self.session.receive(piece=bytes(buffers[0]), **message["piece"])
        else:
            self.send({"id": message["id"], "frame": self.session.answer(message["values"])})


class Figure(ipywidgets.VBox):  # type: ignore[misc]
    """What `show()` returns. `sliders["rate"].value = 3` moves a slider from Python."""

    def __init__(self, explorer: Explorer, settings: Mapping[str, Any]) -> None:
        values, session = explorer.values(settings), Session(explorer, settings)
        self.name = explorer.name
        self.sliders = {
            name: ipywidgets.SelectionSlider(
                options=list(zip(control.texts(), control.stops)),
                value=values[name],
                description=control.label,
                style={"description_width": "initial"},
            )
            for name, control in explorer.controls.items()
            if isinstance(control, Slider)
        }
        self.view = View(
            session,
            # An error in this first frame fails the cell, where a reader or a test will see it.
            markup=figure_markup(explorer, values, session.draw(values), sliders=False),
            slider_ids={name: slider.model_id for name, slider in self.sliders.items()},
        )
        sliders = ipywidgets.HBox(list(self.sliders.values())).add_class("bb-sliders")
        super().__init__([sliders, self.view])
        self.add_class("bb-widget")

    def close(self) -> None:
        if self.comm:  # Python also closes a figure whose first frame failed, and has no parts.
            for widget in (*self.sliders.values(), *self.children):
                widget.close()
        super().close()

    def __repr__(self) -> str:
        return f"<interactive figure {self.name}: run this cell to see it>"


_views: WeakSet[View] = WeakSet()


def _forget_frames(_: object) -> None:
    """Any cell may redefine something that the reader's own functions use."""
    for view in _views:
        view.session.forget()
        view.generation += 1


if shell := get_ipython():
    shell.events.register("post_run_cell", _forget_frames)


def show_figure(explorer: Explorer, settings: Mapping[str, Any]) -> Figure:
    figure = Figure(explorer, settings)
    _views.add(figure.view)
    return figure
