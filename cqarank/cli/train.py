import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.arguments.training import load_training
from cqarank.cli.archive_options import ColumnTitles, titles_by_role
from cqarank.cli.options import InputOptions, SystemOptions, with_option_groups
from cqarank.errors import plural
from cqarank.storage.folders import check_destination
from cqarank.systems.building import MODEL, save_model
from cqarank.systems.own_code import refuse_code
from cqarank.workflows.ranking import train


@with_option_groups
def command(
    sources: Annotated[
        list[Path], Argument(metavar="INPUT...", help="Thread files, archives or indexes.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    system: SystemOptions,
    inputs: InputOptions,
    column: ColumnTitles = None,
) -> None:
    """With a model, a thread's scores depend on that thread alone."""
    check_destination(output, MODEL)
    ranker = system.build(inputs.encoding)
    refuse_code(ranker, "model")
    dataset = load_training(inputs.reader(), *sources, titles=titles_by_role(column))
    # Specs and recipes found every class by its kind, as this program's `--model` will.
    save_model(train(ranker, dataset), output, own_classes=True)
    # An archive's posts are grouped into threads that its owner has never seen.
    learned = f"{plural(len(dataset.threads.pairs), 'pair')}, none labelled"
    if labelled := dataset.labels.known.sum():
        pairs = plural(labelled, "model-labelled pair" if dataset.label_model else "labelled pair")
        learned = f"{plural(len(dataset.threads), 'thread')}, {pairs}"
    print(f"Saved {output}: {learned}.", file=sys.stderr)
