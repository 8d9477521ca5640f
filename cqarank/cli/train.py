import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import InputOptions, SystemOptions, with_option_groups
from cqarank.errors import plural
from cqarank.storage.folders import check_destination
from cqarank.workflows.ranking import train
from cqarank.workflows.systems import MODEL, save_model
from cqarank.workflows.training_inputs import load_training


@with_option_groups
def command(
    sources: Annotated[
        list[Path], Argument(metavar="INPUT...", help="Thread files, archives or indexes.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    system: SystemOptions,
    inputs: InputOptions,
) -> None:
    """With a model, a thread's scores depend on that thread alone."""
    check_destination(output, MODEL)
    ranker = system.build(inputs.encoding)
    dataset = load_training(inputs.reading(), *sources)
    # Specs and recipes found every class by its kind, as this program's `--model` will.
    save_model(train(ranker, dataset), output, own_classes=True)
    threads = plural(len(dataset.threads), "thread")
    labelled = plural(dataset.labels.known.sum(), "labelled pair")
    print(f"Saved {output}: {threads}, {labelled}.", file=sys.stderr)
