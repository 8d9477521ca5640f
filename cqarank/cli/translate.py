from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.options import Encoding, Input, Subtask
from cqarank.cli.output import check_output
from cqarank.errors import InputError
from cqarank.formats.thread_reader import ThreadReader
from cqarank.translation.services import Backend, Translator
from cqarank.workflows.translating import check_threads_name, translate, write_threads


def command(
    source: Input,
    output: Annotated[Path, Option("--output", "-o", help="The JSON Lines file to write.")],
    backend: Annotated[
        Backend | None, Option(case_sensitive=False, help="The service that receives the text.")
    ] = None,
    url: Annotated[str | None, Option(help="The address of the LibreTranslate server.")] = None,
    timeout: Annotated[
        float, Option(min=0.01, max=3600, help="How many seconds to wait for an answer.")
    ] = Translator.timeout,
    retries: Annotated[
        int, Option(min=0, max=100, help="How often to repeat a request that fails.")
    ] = Translator.retries,
    pause: Annotated[
        float,
        Option(
            min=0,
            max=60,
            help="How many seconds to wait before the first retry. The wait doubles each time.",
        ),
    ] = Translator.pause,
    workers: Annotated[int, Option(min=1, max=64, help="How many requests to send at a time.")] = 4,
    keep_untranslated: Annotated[
        bool,
        Option(
            "--keep-untranslated", help="Keep a text as it is if it gets no translation, and go on."
        ),
    ] = False,
    no_cache: Annotated[
        bool,
        Option(
            "--no-cache",
            help="Keep no translations in the cache. An interrupted run then cannot resume.",
        ),
    ] = False,
    gold: Annotated[
        Path | None,
        Option(metavar="FILE", help="A file of labels to copy into the translated threads."),
    ] = None,
    task: Subtask = None,
    encoding: Encoding = None,
) -> None:
    """Nothing is sent without --backend. Run it again to resume where it stopped."""
    if backend is None:
        raise InputError(
            "translating sends the text to a service, so name one: --backend google, or "
            "--backend libre --url URL"
        )
    service = Translator(backend, url, timeout, retries, pause)
    check_threads_name(output)
    check_output(output, source, gold)
    dataset = ThreadReader(task, encoding, [gold] if gold else []).load(source)
    if dataset.label_model:
        raise InputError(
            "a thread file cannot say that its labels are a model's; drop --gold here, and give "
            "it to later commands, since the ids stay the same",
            gold,
        )
    english = translate(
        dataset, service, workers=workers, cache=not no_cache, keep_untranslated=keep_untranslated
    )
    write_threads(english, output)
