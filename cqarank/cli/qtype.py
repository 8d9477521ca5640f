import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.app import new_group
from cqarank.cli.options import Encoding, Folds, Json, Seed, print_json, with_option_groups
from cqarank.cli.output import check_output
from cqarank.errors import plural
from cqarank.formats.typed_questions.predicted_types import (
    TypesFormat,
    predictions_text,
    types_format,
)
from cqarank.formats.typed_questions.questions import Layout, read_questions
from cqarank.qtypes.classifier import Training
from cqarank.qtypes.learners import LEARNERS
from cqarank.qtypes.model import TYPE_MODEL
from cqarank.reports.question_types import type_tables
from cqarank.reports.tables import print_tables
from cqarank.storage.atomic import write_text
from cqarank.storage.folders import check_destination
from cqarank.workflows import question_types as types

command = new_group()

_LEARNERS = ", ".join(LEARNERS)
_FORMATS = "TREC .label, SMART JSON, JSON Lines, CSV, TSV or xlsx"

Data = Annotated[
    list[Path], Argument(metavar="DATA...", help=f"Files of labelled questions, in {_FORMATS}.")
]
Folder = Annotated[
    Path, Argument(metavar="DIR", help="The folder of a model that `qtype train` saved.")
]
HierarchyFile = Annotated[
    Path | None, Option(metavar="TSV", help="A table of an ontology's types, each with its parent.")
]
Neural = Annotated[
    str | None, Option(metavar="MODEL", help="Also fine-tune this Hugging Face model or folder.")
]
Epochs = Annotated[
    int, Option(min=1, max=1000, help="How many passes over the questions fine-tuning makes.")
]


@dataclass
class LayoutOptions:
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column or JSON key of the questions.")
    ] = None
    label_column: Annotated[
        str | None, Option(metavar="NAME", help="The column or JSON key of the labels.")
    ] = None
    label_separators: Annotated[
        str,
        Option(
            metavar="MARKS",
            help="The characters that separate several labels in one cell. Give '' for none.",
        ),
    ] = Layout.label_separators
    encoding: Encoding = None

    def layout(self) -> Layout:
        return Layout(**vars(self))


@command.command()
@with_option_groups
def train(
    data: Data,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to save the model in.")
    ],
    files: LayoutOptions,
    hierarchy: HierarchyFile = None,
    learner: Annotated[
        str, Option(metavar="NAME", help=f"The learner, one of {_LEARNERS}.")
    ] = Training.learner,
    neural: Neural = None,
    epochs: Epochs = Training.epochs,
    seed: Seed = 0,
) -> None:
    """Learn from labelled questions. Several files are merged."""
    check_destination(output, TYPE_MODEL)
    questions = types.read_labelled(data, files.layout())
    tree = types.read_hierarchy(hierarchy, files.encoding)
    model = types.train_types(questions, Training(learner, neural, epochs, seed), tree)
    types.save_type_model(model, output)
    learned = f"{plural(len(questions), 'question')}, {plural(len(model.labels), 'label')}"
    each = "several" if model.classifier.several else "one"
    print(f"Saved {output}: {learned}, {each} each.", file=sys.stderr)


@command.command()
@with_option_groups
def predict(
    folder: Folder,
    data: Annotated[
        Path,
        Argument(
            metavar="DATA",
            help=f"The questions, one on each line or in {_FORMATS}. Give - for standard input.",
        ),
    ],
    files: LayoutOptions,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write. Its suffix sets the format.")
    ] = None,
    form: Annotated[
        TypesFormat | None,
        Option("--format", help="The format to write, whatever the file's suffix is."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Give each question its type. A model of ontology types writes a SMART submission."""
    check_output(output, data)
    model = types.load_type_model(folder)
    form = form or types_format(output, as_json=as_json, ranked=bool(model.ranked))
    questions = read_questions(data, files.layout(), labelled=False)
    predictions = model.predict([question.text for question in questions])
    write_text(output or "-", predictions_text(questions, predictions, form))


@command.command()
@with_option_groups
def evaluate(
    folder: Folder,
    data: Data,
    files: LayoutOptions,
    hierarchy: HierarchyFile = None,
    as_json: Json = False,
) -> None:
    """Score a model on labelled questions."""
    model, questions = types.load_type_model(folder), types.read_labelled(data, files.layout())
    scores = types.evaluate_types(model, questions, types.read_hierarchy(hierarchy, files.encoding))
    if as_json:
        print_json(scores.record())
    else:
        print_tables(type_tables({folder.resolve().name: scores}))


@command.command()
@with_option_groups
def crossval(
    data: Data,
    files: LayoutOptions,
    learner: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help=f"A learner to compare, one of {_LEARNERS}. "
            "The default is all but mlp. Repeatable.",
        ),
    ] = None,
    folds: Folds = 10,
    fine: Annotated[
        bool,
        Option(
            "--fine", help="Learn and score the fine classes too, and not only the coarse ones."
        ),
    ] = False,
    hierarchy: HierarchyFile = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Compare the learners by cross-validation, with confusion matrices."""
    questions = types.read_labelled(data, files.layout())
    tree = types.read_hierarchy(hierarchy, files.encoding)
    learners = learner or types.COMPARED
    results = types.compare_learners(questions, learners, folds, seed, tree, fine=fine)
    if as_json:
        print_json([{"learner": name, **scores.record()} for name, scores in results.items()])
    else:
        print_tables(type_tables(results))
