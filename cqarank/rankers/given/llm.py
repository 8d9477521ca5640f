import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.errors import InputError, plural, some, warn
from cqarank.rankers.base import fitted, per_fit
from cqarank.rankers.bases.remote import ABOUT_TIMEOUT, RemoteRanker
from cqarank.rankers.options import option
from cqarank.remote.errors import ServiceError
from cqarank.remote.grading import GRADES, Grader
from cqarank.remote.truncation import ask_truncating
from cqarank.storage.cache import content_key
from cqarank.storage.reading import read_text
from cqarank.threads import DIRECT, IRRELEVANT, RELATED, UNLABELLED, Threads

PROMPT = Path(__file__).with_name("llm_prompt.txt")

_ROUTE = "/chat/completions"
_PLACEHOLDER = re.compile(r"\{(query|candidate)\}", re.IGNORECASE)
# Servers read <|im_end|>, </s> and [INST] as the end of a turn, even inside a message.
_CONTROL_TOKEN = re.compile(r"<(?=[^\s\d=<>][^<>]{0,40}>)|\[(?=/?[A-Z_]+\])")
# A model that grades none of about this many pairs is not asked about the rest.
_TRIAL_PAIRS = 20

_Pair = tuple[str, str]
"""A query and a candidate's text."""


@dataclass(eq=False, kw_only=True)
class Llm(RemoteRanker):
    """A chat model's grade, from an OpenAI-compatible endpoint, which receives the text.

    The score is the expected grade, halved so that it runs from 0 to 1.
    """

    kind = "llm"
    example_url = "http://localhost:8080/v1"

    timeout: float = option(120.0, ABOUT_TIMEOUT, 0.01, 3600)
    prompt: Path | None = option(None, "A file with your prompt, and in it {query} and {candidate}")
    characters: int = option(4_000, "The most characters of each text to send", 100)
    tokens: int = option(16, "The most tokens of a reply; a reasoning model needs thousands", 1)

    prompt_: str = fitted()

    def grades(self, threads: Threads) -> Ints:
        """Each pair's grade: 0, 1 or 2, or UNLABELLED if the model gave none. Call `fit` first."""
        return _grades(self._probabilities(self._text(threads)))

    def dependencies(self) -> list[str]:
        return [self._read_prompt()]

    def _fit(self, threads: Threads) -> None:
        self.prompt_ = self._read_prompt()

    def _score(self, threads: Threads) -> Floats:
        scores = self._probabilities(threads) @ np.linspace(0, 1, len(GRADES))
        pairs, graded = threads.pairs, ~np.isnan(scores)
        # An ungraded pair gets its thread's mean, counting itself as the middle of the scale.
        means = (pairs.total(np.nan_to_num(scores)) + 0.5) / (pairs.total(graded) + 1)
        return np.where(graded, scores, means[pairs.thread_of])

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return _grades(self._probabilities(threads)) >= RELATED

    def _read_prompt(self) -> str:
        text = "\n".join(read_text(self.prompt or PROMPT, self.encodings).splitlines()).strip()
        if missing := {"query", "candidate"} - set(map(str.lower, _PLACEHOLDER.findall(text))):
            message = f"the prompt lacks {{{min(missing)}}}; write that where the text should go"
            raise InputError(message, self.prompt)
        return text

    @per_fit
    def _probabilities(self, threads: Threads) -> Floats:
        """Each grade's probability, with a row for each pair. An ungraded pair's row is NaN."""
        queries = [threads.queries[thread] for thread in threads.pairs.thread_of]
        pairs = [
            (query.strip()[: self.characters], text.strip()[: self.characters])
            for query, text in zip(queries, threads.texts(self.field), strict=True)
        ]
        answers = self._ask(list(filter(all, pairs)))
        # An empty text is irrelevant, and is not sent.
        answers |= {pair: [1.0, 0.0, 0.0] for pair in pairs if not all(pair)}
        if ungraded := [row for row, pair in enumerate(pairs) if pair not in answers]:
            names = some(("/".join(threads.pairs.keys[row]) for row in ungraded), 3)
            warn(
                f"llm got no grade for {len(ungraded):,} of {plural(len(pairs), 'pair')} "
                f"({names}); each scores about its thread's mean, and is decided false"
            )
        rows = [answers.get(pair, [np.nan] * len(GRADES)) for pair in pairs]
        return np.array(rows).reshape(-1, len(GRADES))

    def _ask(self, pairs: list[_Pair]) -> dict[_Pair, list[float]]:
        endpoint = self._endpoint("" if self.url.rstrip("/").endswith(_ROUTE) else _ROUTE)
        grader = Grader(endpoint, self.model, self.tokens)
        keys = {pair: content_key(endpoint.url, self.model, self.prompt_, *pair) for pair in pairs}
        ungraded: set[_Pair] = set()
        shortened: set[_Pair] = set()

        def ask(pair: _Pair) -> Floats | None:
            answer, cut = ask_truncating(lambda texts: grader.grade(self._filled(texts)), pair)
            shortened.update([pair] if cut else [])
            ungraded.update([pair] if answer is None else [])
            if ungraded.issuperset(trial):
                tried = plural(len(trial), "pair")
                raise ServiceError(f"llm got no grade for any of {tried}: {grader.last_failure}")
            return answer

        # The trial pairs are asked first. They are spread over the input, since a model may refuse
        # just one query.
        trial = {pair: keys[pair] for pair in list(keys)[:: len(keys) // _TRIAL_PAIRS or 1]}
        answers = self._answers(trial | keys, ask)
        self._warn_of_cuts(len(shortened))
        return answers

    def _filled(self, texts: Sequence[str]) -> str:
        """Fill in the prompt in one pass, so that a placeholder inside a post stays plain text."""
        quoted = dict(zip(("query", "candidate"), map(_quoted, texts), strict=True))
        return _PLACEHOLDER.sub(lambda found: quoted[found[1].lower()], self.prompt_)

    def _announce(self, requests: int, cached: int) -> None:
        if requests:
            spared = f"; {plural(cached, 'more is', 'more are')} cached" if cached else ""
            host = urlsplit(self.url).netloc
            print(f"llm will make {plural(requests, 'request')} to {host}{spared}", file=sys.stderr)


def _grades(probabilities: Floats) -> Ints:
    """The median grade, so that a pair is relevant where 1 and 2 together are likelier than 0."""
    zero, _, two = probabilities.T
    return np.select(
        [np.isnan(zero), zero >= 0.5, two > 0.5], [UNLABELLED, IRRELEVANT, DIRECT], RELATED
    )


def _quoted(text: str) -> str:
    """Quote a text as a JSON string, so that no quotation mark or chat marker can end it."""
    quoted = json.dumps(text, ensure_ascii=False)
    return _CONTROL_TOKEN.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
