"""Asking a chat model for a grade of 0, 1 or 2, in OpenAI's protocol, and reading its reply."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.remote.endpoint import Endpoint
from cqarank.remote.errors import BadRequestError, ServiceError, TooLongError, TransientError

GRADES = ("0", "1", "2")

_REMINDER = "\n\nReply with one digit, 0, 1 or 2, and with nothing else."
# A line that states a grade and nothing else: "2", "**Grade:** 1 (related)", "The post gets a 0."
_LEAD_WORDS = "the|this|my|a|of|i|would|give|it|is|gets|post|final|relevance|grade|score|answer"
_GRADE_LINE = re.compile(
    rf"""^[^\w\n.+-]* (?:(?:{_LEAD_WORDS})[^\w\n.+-]+)*
    ([012]) (?:[ ]\([^\d\n()]*\))? [^\w\n?%]*$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LONGEST_ANSWER = 2_000
_WESTERN_DIGITS = str.maketrans("٠١٢۰۱۲", "012012")


class Grader:
    """Asks a chat model for grades. A setting that the model has refused is not sent again."""

    def __init__(self, endpoint: Endpoint, model: str, tokens: int) -> None:
        self._endpoint, self._model = endpoint, {"model": model} if model else {}
        self._settings = {"temperature": 0, "max_tokens": tokens}
        self._settings |= {"logprobs": True, "top_logprobs": 5}
        self.last_failure = ""
        """Why the latest failed prompt got no grade, and what the user can do about it."""

    def grade(self, prompt: str) -> Floats | None:
        """Each grade's probability, or None if neither of two replies is a grade."""
        for message in (prompt, prompt + _REMINDER):
            try:
                reply, logprobs = self._reply(message)
            except BadRequestError as error:  # A content filter may refuse one post of many.
                self.last_failure = str(error)
                return None
            if (probabilities := probabilities_of(reply, logprobs)) is not None:
                return probabilities
        self.last_failure = (
            f"{self._endpoint.name} replied {reply[:60]!r}; try another model or prompt, or give "
            "a reasoning model more tokens, as in tokens=4000"
        )
        return None

    def _reply(self, message: str) -> tuple[str, Any]:
        """Send a message, and return the reply's text and its tokens' log probabilities."""
        match self._post({**self._model, "messages": [{"role": "user", "content": message}]}):
            case {"choices": [{"message": {**reply}, **choice}, *_]}:
                return str(reply.get("content") or ""), choice.get("logprobs")
            case None | {"choices": []} | {"error": _}:
                raise TransientError(f"{self._endpoint.name} gave no reply; check the service")
        raise ServiceError(
            f"{self._endpoint.name} gave no chat completion; check its url, which often ends in /v1"
        )

    def _post(self, request: Mapping[str, object]) -> Any:
        settings = self._settings
        while True:
            try:
                reply = self._endpoint.post({**request, **settings})
            except (TransientError, TooLongError):
                raise
            except ServiceError as error:
                # An error that names "logprobs" drops "top_logprobs" too.
                named = [name for name in settings if name.removeprefix("top_") in str(error)]
                if not (named or (isinstance(error, BadRequestError) and "logprobs" in settings)):
                    raise
                refused = named or ["logprobs", "top_logprobs"]
                settings = {name: value for name, value in settings.items() if name not in refused}
            else:
                self._settings = min(self._settings, settings, key=len)
                return reply


def probabilities_of(reply: str, logprobs: Any = None) -> Floats | None:
    """Each grade's probability, or None if the reply states no one grade.

    Where `logprobs` do not say how likely the other grades were, the stated one is certain.
    """
    if not (stated := _stated_grade(reply)):
        return None
    with suppress(TypeError, KeyError, AttributeError, OverflowError):
        tokens = logprobs["content"]
        pieces = [token["token"] for token in tokens]
        if spelt := _stated_grade("".join(pieces)):
            token = tokens[bisect_right(list(accumulate(map(len, pieces))), spelt.start(1))]
            weights = np.zeros(len(GRADES))
            for each in token["top_logprobs"]:
                if (digit := each["token"].strip().translate(_WESTERN_DIGITS)) in GRADES:
                    weights[int(digit)] += math.exp(each["logprob"])
            if weights[int(stated[1])] > 0 and np.isfinite(weights.sum()):
                return np.asarray(weights / weights.sum())
    return np.array([float(grade == stated[1]) for grade in GRADES])


def _stated_grade(reply: str) -> re.Match[str] | None:
    """Find the one grade that a reply states. Reasoning inside <think> tags is ignored."""
    thoughts, end, answer = reply.translate(_WESTERN_DIGITS).rpartition("</think>")
    if "<think>" in answer:
        return None
    # Blank lines stand for the thoughts, so that a match keeps its place in the whole reply.
    lines = list(_GRADE_LINE.finditer("\n" * len(thoughts + end) + answer[:_LONGEST_ANSWER]))
    return lines[0] if len({line[1] for line in lines}) == 1 else None
