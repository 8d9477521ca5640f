from cqarank.cli.options import (
    Folds,
    Format,
    Input,
    InputOptions,
    RunOutput,
    SystemOptions,
    with_option_groups,
)
from cqarank.cli.output import check_output, choose_format, emit_run
from cqarank.workflows.ranking import crossval


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    output: RunOutput = None,
    form: Format = None,
    folds: Folds = 5,
) -> None:
    """Every weight is learned again inside the folds, a preset's shipped weights included."""
    check_output(output, source, *system.files(), *inputs.files())
    form = choose_format(output, form)
    ranker = system.build(inputs.encoding)
    dataset = inputs.reading().load(source)
    emit_run(dataset.threads, crossval(ranker, dataset, folds, system.seed or 0), output, form)
