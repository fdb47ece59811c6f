"""The figure for the reader's own table."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from backprop_book import data, explorers
from backprop_book.core import logistic
from backprop_book.core.activations import softmax
from backprop_book.core.network import predict
from backprop_book.data import tables

own_data = explorers.own_data.frame
HOSTILE = ["<img src=x onerror=alert(1)>", "'); raise SystemExit #\\", "W" * 300, "体重 & 身長"]


def csv(header, rows, name="table.csv"):
    lines = [",".join(map(str, row)) for row in ([header] if header else []) + list(rows)]
    return name, "\n".join(lines).encode()


def clusters(n_rows, n_features, n_classes):
    rng = np.random.default_rng(0)
    labels = np.arange(n_rows) % n_classes
    inputs = 3 * rng.normal(size=(n_classes, n_features))[labels]
    inputs = (inputs + rng.normal(size=inputs.shape)).round(2).tolist()
    header = [*(f"f{i}" for i in range(n_features)), "kind"]
    return csv(header, ([*row, f"kind {label}"] for row, label in zip(inputs, labels)))


def hostile():
    rows = np.random.default_rng(0).normal(size=(60, 4)).round(2).tolist()
    labelled = ([*row, "<b>yes</b>" if row[0] > row[1] else "n'o"] for row in rows)
    return csv([*HOSTILE, "<script>"], labelled, name="it's.csv")


def test_the_chapters_account_of_the_penguins():
    assert own_data().facts["status"] == "separable"
    assert own_data(l2=0.01).facts["status"] == "converged"
    facts = own_data(target="sex").facts
    assert (round(facts["accuracy"], 2), round(facts["baseline"], 2)) == (0.93, 0.51)
    assert np.trace(facts["confusion"]) / facts["confusion"].sum() == facts["accuracy"]
    scores = [own_data(target="sex", seed=seed).facts["accuracy"] for seed in range(10)]
    assert (round(min(scores), 2), round(max(scores), 2)) == (0.87, 0.95)
    line, network = facts["run"][-1], own_data(target="sex", model="wide").facts["run"][-1]
    assert network.loss < line.loss / 5
    assert network.validation_loss > line.validation_loss


def test_the_baseline_is_the_readers_function():
    frame = own_data(majority_class=lambda labels: 1)
    assert frame.facts["baseline"] < own_data().facts["baseline"]
    assert "Chinstrap" in frame.parts[0].markup()


def test_converged_coefficients_are_the_best_fit_in_the_files_units():
    inputs, labels = data.challenger()
    file = csv(["temperature", "damage"], zip(inputs[:, 0], labels))
    facts = own_data(file=file).facts
    rows = facts["split"].train_rows
    best = logistic.fit(inputs[rows], labels[rows])
    assert facts["status"] == "converged"
    assert facts["coefficients"].ravel() == pytest.approx([*best.weights, best.bias], rel=1e-3)
    for hurried in ({"epoch": 5}, {"rate": 0.001}):
        assert "not converged" in own_data(file=file, **hurried).parts[6].title


@pytest.mark.parametrize("rate", [0.1, 0.3, 1])
def test_a_weight_on_its_way_to_infinity_has_not_converged(rate):
    rows = [(i % 7, int(i < 20), int(i < 20 or i % 3 == 0)) for i in range(200)]
    file = csv(["size", "flag", "outcome"], rows)
    assert own_data(file=file, rate=rate, epoch=1000).facts["status"] == "moving"


def test_coefficients_for_classes_and_indicators_give_the_models_predictions():
    facts = own_data(target="island", features=("species", "body_mass_g")).facts
    split, values = facts["split"], facts["coefficients"]
    raw = split.held_out_inputs * split.scale + split.center
    expected = predict(facts["run"][-1].layers, split.held_out_inputs)
    assert softmax(raw @ values[:-1] + values[-1]) == pytest.approx(expected)


def test_held_out_rows_do_not_reach_the_model():
    rows = [[i % 11 if i % 5 else "NA", i % 2] for i in range(80)]
    before = own_data(file=csv(["x", "y"], rows)).facts
    for row in before["split"].held_out_rows:
        rows[row][0] = 500
    after = own_data(file=csv(["x", "y"], rows)).facts
    assert np.array_equal(before["coefficients"], after["coefficients"])


@pytest.mark.parametrize(
    "settings",
    [
        {"epoch": 2},
        {"target": "sex", "model": "deep", "l2": 0.01, "seed": 3, "held_out": 0.5, "rate": 0.03},
        {"target": "body_mass_g", "threshold": "4050,5", "features": ("sex", "bill_depth_mm")},
        {"file": hostile(), "features": tuple(HOSTILE[:3]), "header": "yes"},
        {"file": ("", clusters(90, 2, 4)[1]), "model": "small", "epoch": 10},
    ],
    ids=["example", "network", "threshold", "hostile", "pasted"],
)
def test_the_copied_code_repeats_the_run(settings, tmp_path, monkeypatch, capsys):
    frame = own_data(**settings)
    monkeypatch.chdir(tmp_path)
    if file := settings.get("file"):
        (tmp_path / (file[0] or "pasted.txt")).write_bytes(file[1])
    names = {}
    exec(frame.parts[-1].source, names)
    assert float(capsys.readouterr().out) == frame.facts["accuracy"]
    assert names["layers"][0].weights == pytest.approx(frame.facts["run"][-1].layers[0].weights)


def test_names_stay_text():
    frame = own_data(file=hostile(), up=HOSTILE[2])
    assert frame.offers["features"].options == HOSTILE
    assert frame.offers["up"].chosen == [HOSTILE[2]]
    for markup in frame.packed()["parts"]:
        root = ElementTree.fromstring(markup.replace("data-copy", ""))
        assert not {"img", "script", "b"} & {node.tag for node in root.iter()}
        assert all(len(node.text or "") < 32 for node in root.iter("text"))


@pytest.mark.parametrize(
    ("settings", "control", "words"),
    [
        ({"target": "body_mass_g"}, "threshold", "4050"),
        ({"target": "body_mass_g", "threshold": "heavy"}, "threshold", "Type one number"),
        ({"target": "body_mass_g", "threshold": "4,050"}, "threshold", "thousands"),
        ({"target": "body_mass_g", "threshold": "1"}, "threshold", "one class only"),
        ({"header": "no"}, "header", "set header to yes"),
        ({"features": ()}, "features", "No feature"),
        ({"file": csv(["x", "y"], [(i, "a") for i in range(9)])}, "target", "one class"),
        (
            {"file": csv(["x", "y"], [("tall" if i == 7 else i / 2, i % 2) for i in range(30)])},
            "features",
            "Row 9",
        ),
        ({"file": csv(["x", 5], [(i / 2, i % 2) for i in range(30)])}, "header", "Row 1"),
    ],
)
def test_a_problem_is_beside_its_control_with_the_preview_and_choices(settings, control, words):
    frame = own_data(**settings)
    assert list(frame.problems) == [control]
    assert words in frame.problems[control]
    assert frame.parts[4].rows
    assert frame.offers["target"].options
    assert frame.offers["features"].options
    assert len(frame.parts) == len(own_data(model="small").parts)


def test_a_file_that_is_no_table_clears_the_choices():
    frame = own_data(file=("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\0"), target="sex")
    assert list(frame.problems) == ["file"]
    assert not any(offer.options for offer in frame.offers.values())


@pytest.mark.parametrize(
    "stale",
    [
        {"target": "sex", "features": ("sex", "body_mass_g")},
        {"target": "sex", "features": ("sex",)},
        {"target": "gone", "features": ("gone too",), "across": "gone", "up": "gone"},
        {"target": "sex", "threshold": "4050"},
        {"across": "year", "up": "year"},
    ],
)
def test_stale_choices_still_train(stale):
    frame = own_data(**stale)
    assert frame.facts["accuracy"] > frame.facts["baseline"]
    assert frame.offers["target"].chosen[0] not in frame.offers["features"].chosen


def test_remarks_are_not_taken_for_the_target_and_every_note_is_shown():
    rows = [(i, i % 13 / 2, i % 2, "" if i % 9 else f"seen on day {i}") for i in range(60)]
    frame = own_data(file=csv(["id", "size", "passed", "remarks"], rows))
    assert frame.offers["target"].chosen == ["passed"]
    assert frame.offers["features"] == (["id", "size", "remarks"], ("size",))
    assert set(frame.facts["table"].notes) < set(frame.parts[5].notes)


@pytest.mark.parametrize("shape", [(60, 1, 2), (90, 1, 3), (1000, 8, 50), (120, 400, 2)])
def test_tables_of_any_shape_are_learned(shape):
    frame = own_data(file=clusters(*shape), epoch=100)
    assert frame.facts["accuracy"] > frame.facts["baseline"] + 0.1
    assert frame.facts["confusion"].shape == (shape[2], shape[2])


def test_a_large_table_is_parsed_once_and_goes_in_slices(monkeypatch):
    calls, read = [], tables.read_sheet
    monkeypatch.setattr(tables, "read_sheet", lambda *a, **k: calls.append(1) or read(*a, **k))
    file = clusters(30_000, 7, 2)
    first = explorers.own_data.function(**explorers.own_data.values({"file": file}))
    assert first.progress == 0
    assert first.parts[4].rows
    frame = own_data(file=file, epoch=5, features=("f0", "f1"))
    assert len(calls) == 1
    assert len(frame.parts[1].markup()) < 20_000


def test_the_sandbox_does_not_load_the_table_reader():
    code = (
        "import sys; from backprop_book import explorers; explorers.sandbox.frame(epoch=0);"
        "sys.exit('backprop_book.data.tables' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
