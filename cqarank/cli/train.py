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
        list[Path],
        Argument(metavar="INPUT...", help="The thread files, archives or indexes to learn from."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to save the model in.")
    ],
    system: SystemOptions,
    inputs: InputOptions,
    column: ColumnTitles = None,
) -> None:
    """The system learns from the text, and from any labels. A model then gives a thread the same
    scores whatever other threads come with it.
    """
    check_destination(output, MODEL)
    ranker = system.build(inputs.encoding)
    refuse_code(ranker, "model")
    dataset = load_training(inputs.reader(), *sources, titles=titles_by_role(column))
    # Each class was found by its kind in a spec or a recipe, so `--model` will find it again.
    save_model(train(ranker, dataset), output, own_classes=True)
    # Without labels only pairs are counted, since an archive's threads are made up for training.
    learned = f"{plural(len(dataset.threads.pairs), 'pair')}, none labelled"
    if labelled := dataset.labels.known.sum():
        pairs = plural(labelled, "model-labelled pair" if dataset.label_model else "labelled pair")
        learned = f"{plural(len(dataset.threads), 'thread')}, {pairs}"
    print(f"Saved {output}: {learned}.", file=sys.stderr)
