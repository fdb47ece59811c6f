"""The controls of the figure for the reader's own table, and the frame that they lead to."""

from collections.abc import Callable, Sequence

from ....core.arrays import Array
from ....core.baselines import majority_class, standard_error
from ....core.evaluation import accuracy, confusion_matrix, guesses
from ....core.network import predict
from ....data.tables import MAX_BYTES
from ....data.tables.wording import counted, quoted
from ....drawing import Code, Lines, Notes, Span, number
from ...kit import (
    Choice,
    Column,
    Columns,
    File,
    Frame,
    Offer,
    Playhead,
    Slider,
    Text,
    Upload,
    explorer,
)
from ...kit.frames import Part
from ..curves import EPOCHS, loss_curves, overfitting, percent
from . import convergence, panels
from .boundary import MOST_POINTS, boundary, telling_inputs
from .choices import HEADERS, Study, prepare
from .coefficients import coefficient_parts, in_own_units
from .runs import Recipe, script, start_run

MODELS = {
    "logistic": "logistic",
    "small": "network: 8",
    "wide": "network: 32",
    "deep": "network: 16, 16",
}
SHARES = (0.1, 0.25, 0.5)
NOTES, CODE = "What was decided", "The same run in Python"
SLICE = "The first panel holds the other inputs at their means, so only ringed points are mistakes."
ROW = 900


def _offers(study: Study) -> dict[str, Offer]:
    names = study.sheet.names if study.sheet else []
    return {
        "target": Offer(names, [study.target] if names else []),
        "features": Offer([name for name in names if name != study.target], study.features),
        "across": Offer([], []),
        "up": Offer([], []),
    }


def _notes(study: Study) -> list[str]:
    if (sheet := study.sheet) is None:
        return []
    size = f"Read {counted(sheet.n_rows, 'row')} and {counted(len(sheet.names), 'column')}."
    return [size, *study.notes, *(study.table or sheet).notes]


def _no_coefficients(reason: str) -> Lines:
    return Lines("Coefficients", [reason], width=ROW)


def _untrained(study: Study, finished: bool) -> Frame:
    """The preview and the choices, so that the reader can see what to change."""
    headline = caption = "Preparing the table."
    if finished:
        ((control, caption),) = study.problems.items()
        place = "the file picker" if control == "file" else control.capitalize()
        headline = f"Nothing is trained yet. See the message under {place}."
    return Frame(
        [
            Lines("", [Span(headline, "alert" if finished else "muted")], width=ROW),
            panels.waiting("The boundary"),
            loss_curves([]),
            panels.waiting(panels.CONFUSION),
            panels.preview(study.sheet),
            Notes(NOTES, _notes(study)),
            _no_coefficients("Nothing has been trained yet."),
            Code(CODE, "# The code appears once a model is trained.", width=ROW),
        ],
        caption,
        offers=_offers(study),
        problems=study.problems,
        progress=None if finished else 0.0,
    )


def _verdict(score: float, baseline: float, n_rows: int) -> str:
    luck = 2 * max(standard_error(baseline, n_rows), standard_error(score, n_rows))
    if n_rows < 20:
        return "too few rows to judge by"
    if abs(score - baseline) <= luck:
        return f"within two standard errors of the baseline's {percent(baseline)}"
    return f"clearly {'above' if score > baseline else 'below'} the baseline's {percent(baseline)}"


@explorer(
    "What can be learned from your table?",
    file=Upload(f"Your table: CSV or .xlsx, up to {MAX_BYTES // 2**20} MB", MAX_BYTES),
    target=Column("Target"),
    threshold=Text("Threshold", "", private=True),
    header=Choice("Header", {key: key for key in HEADERS}, "auto"),
    model=Choice("Model", MODELS, "logistic"),
    across=Column("Plot across"),
    up=Column("Plot up"),
    features=Columns("Features"),
    epoch=Playhead("Epoch", EPOCHS, 300, speed=12),
    rate=Slider("Rate η", (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1), 0.3),
    l2=Slider("L2 penalty", (0, 0.001, 0.01, 0.1, 1), 0),
    held_out=Slider("Held out", SHARES, 0.25, [f"{share:.0%}" for share in SHARES]),
    seed=Slider("Seed", range(10), 0),
)
def own_data(
    file: File | None,
    target: str | None,
    threshold: str,
    header: str,
    model: str,
    features: tuple[str, ...] | None,
    epoch: int,
    rate: float,
    l2: float,
    across: str | None,
    up: str | None,
    held_out: float,
    seed: int,
    majority_class: Callable[[Array], int] = majority_class,
) -> Frame:
    study, finished = prepare(file, header, target, features, threshold, held_out, seed)
    table, split = study.table, study.split
    if table is None or split is None or not finished:
        return _untrained(study, finished)
    classes, names = table.class_names, table.feature_names
    recipe = Recipe(model, rate, l2, seed, len(classes))
    run, progress = start_run(split, recipe).reach(epoch)
    layers, labels = run[-1].layers, split.held_out_labels

    predictions = predict(layers, split.held_out_inputs)
    score, wrong = accuracy(predictions, labels), guesses(predictions) != labels
    counts = confusion_matrix(predictions, labels, len(classes))
    # In the browser, np.bincount takes only the default integers, which have 32 bits.
    usual = majority_class(split.train_labels.astype(int))
    baseline = float((labels == usual).mean())
    guess = quoted(classes[int(usual)]) if usual in range(len(classes)) else f"class {usual}"

    ranked = telling_inputs(split)
    taken = [names.index(name) if name in names else None for name in (across, up)]
    x = next(i for i in [taken[0], *(i for i in ranked if i != taken[1]), 0] if i is not None)
    y = next(i for i in [taken[1], *(i for i in ranked if i != x), x] if i is not None)

    facts = {"accuracy": score, "baseline": baseline, "confusion": counts, "run": run}
    coefficients: Sequence[Part]
    if model == "logistic":
        status: convergence.Status = "moving"
        if progress is None:
            status = convergence.status(layers[0], split.train_inputs, split.train_labels, l2)
        values = in_own_units(layers[0], table, split)
        coefficients = coefficient_parts(values, table, split, status, l2)
        facts |= {"status": status, "coefficients": values}
    else:
        coefficients = [
            _no_coefficients(
                "In a network, an input's effect depends on the other inputs, so it has no single "
                "coefficient. The logistic model has them."
            )
        ]

    notes = [
        *_notes(study),
        f"Held out {counted(len(labels), 'row')}. The scaling and filling that the model uses "
        f"come from the other {len(split.train_labels):,} alone.",
    ]
    if len(labels) > MOST_POINTS:
        notes.append(f"The first panel shows {MOST_POINTS} of the held-out rows.")
    arguments = study.arguments | ({} if header == "auto" else {"header": HEADERS[header]})
    code = script(file, arguments, held_out, recipe, run[-1].number)
    luck = standard_error(score, len(labels))
    headline: list[str | Span] = [
        "Held-out accuracy: ",
        Span(percent(score), "value"),
        f" ({len(labels) - wrong.sum():,} of {len(labels):,}). ",
        f"Baseline, always guessing {guess}: {percent(baseline)}.",
    ]
    top: list[Sequence[str | Span]] = (
        [headline, [Span(SLICE, "muted")]] if len(names) > len({x, y}) else [headline]
    )
    return Frame(
        [
            Lines("" if file else "Example: the Palmer penguins", top, width=ROW),
            boundary(layers, table, split, x, y, wrong),
            loss_curves(run),
            panels.confusion(counts, classes),
            panels.preview(study.sheet),
            Notes(NOTES, notes),
            *coefficients,
            Code(CODE, code, copyable=True, width=ROW),
        ],
        f"At epoch {run[-1].number} the model gets {percent(score)} of "
        f"{counted(len(labels), 'held-out row')} right, {_verdict(score, baseline, len(labels))}."
        + overfitting(run),
        readouts={
            "training loss": number(run[-1].loss),
            "held-out loss": number(run[-1].validation_loss or 0),
            "standard error of the accuracy": f"{100 * luck:.1f} points" if luck else "unknown",
        },
        facts=facts | {"table": table, "split": split, "code": code, "notes": notes},
        offers=_offers(study)
        | {"across": Offer(names, [names[x]]), "up": Offer(names, [names[y]])},
        problems=study.problems,
        progress=progress,
    )
