from cqarank.cli.options import (
    Format,
    Input,
    InputOptions,
    Model,
    RunOutput,
    SystemOptions,
    with_option_groups,
)
from cqarank.cli.output import check_output, choose_format, emit_run
from cqarank.workflows.ranking import rerank


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    output: RunOutput = None,
    form: Format = None,
    model: Model = None,
) -> None:
    """Without --model, the system fits itself on the input's text. It never reads labels."""
    check_output(output, source)
    form = choose_format(output, form)
    ranker = system.build(model)
    threads = inputs.reading().load(source).threads
    emit_run(threads, rerank(ranker, threads), output, form)
