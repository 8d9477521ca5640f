"""An in-memory Lucene index, reached through pyserini's bridge to Java."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from cqarank.errors import InputError, import_extra
from cqarank.progress import track
from cqarank.text.linguistic.languages import NAMES

JAVA = threading.Lock()
"""Hold this lock for all use of this module, since pyjnius's method calls are not thread-safe."""

_FIELD = "contents"
_SAME_CODE = (
    "ar bg bn ca da de el es et eu fa fi fr ga hi hu hy id it lt lv ne nl pt ro ru sv ta tr"
)
_PACKAGES = {"cs": "cz", "nb": "no", "sh": "sr"} | {code: code for code in _SAME_CODE.split()}


@cache
def _bridge() -> Callable[[str], Any]:
    # pyserini.search would load PyTorch; pyclass only starts Java, with Anserini and Lucene.
    import_extra("pyserini", "lucene")
    configuration = import_extra("jnius_config", "lucene")
    if not configuration.vm_running:
        configuration.add_options("-Xrs")  # Ctrl-C stays Python's, which cleans up.
    try:
        autoclass = import_extra("pyserini.pyclass", "lucene").autoclass
        # An older Java starts, and loads Lucene, but not Anserini.
        autoclass("io.anserini.analysis.AnalyzerUtils")
    except Exception as error:  # Pyjnius raises a bare Exception where there is no Java.
        raise InputError(
            "lucene needs Java 21, and found none or an older one; install it, as with "
            "`conda install -c conda-forge openjdk=21`, and set JAVA_HOME"
        ) from error
    return cache(autoclass)


def lucene(name: str) -> Any:
    """A class of org.apache.lucene."""
    return _bridge()(f"org.apache.lucene.{name}")


def _analyser(language: str | None) -> Any:
    """Return Lucene's analyser for a language. Arabic and English get pyserini's choices."""
    if language == "en":
        return _bridge()("io.anserini.analysis.DefaultEnglishAnalyzer").newDefaultInstance()
    if language is None:
        return lucene("analysis.core.WhitespaceAnalyzer")()
    if language not in _PACKAGES:
        name = NAMES[language].title()
        raise InputError(f"Lucene has no analyser for {name}; use lucene:analyser=light")
    return lucene(f"analysis.{_PACKAGES[language]}.{NAMES[language].title()}Analyzer")()


class LuceneIndex:
    """An index in which document i is text i. With no `language`, texts are split at spaces."""

    def __init__(self, texts: Sequence[str], language: str | None) -> None:
        self._analyser = _analyser(language)
        settings = lucene("index.IndexWriterConfig")(self._analyser)
        # This policy merges only neighbours, and so keeps the documents' order.
        settings.setMergePolicy(lucene("index.LogDocMergePolicy")())
        directory = lucene("store.ByteBuffersDirectory")()
        writer = lucene("index.IndexWriter")(directory, settings)
        field = lucene("document.TextField")(_FIELD, "", lucene("document.Field$Store").NO)
        document = lucene("document.Document")()
        document.add(field)
        for text in track(texts or [""], "Indexing with Lucene"):
            field.setStringValue(text)
            writer.addDocument(document)
        writer.forceMerge(1)
        writer.close()
        self._reader = lucene("index.DirectoryReader").open(directory).leaves().get(0).reader()
        terms = self._reader.terms(_FIELD)
        self._terms = lucene("index.TermsEnum").EMPTY if terms is None else terms.iterator()
        self.documents: int = self._reader.getDocCount(_FIELD)
        self.tokens: int = self._reader.getSumTotalTermFreq(_FIELD)

    def analyse(self, text: str) -> list[str]:
        analyser = _bridge()("io.anserini.analysis.AnalyzerUtils")
        return list(analyser.analyze(self._analyser, text).toArray())

    def document_frequencies(self) -> dict[str, int]:
        frequencies = {}
        self._terms.seekCeil(lucene("util.BytesRef")())
        term = self._terms.term() if self.tokens else None
        while term is not None:
            frequencies[term.utf8ToString()] = self._terms.docFreq()
            term = self._terms.next()
        return frequencies

    def norms(self) -> dict[int, int]:
        """Each document's length, in the one byte that Lucene keeps of it."""
        found = {}
        values = self._reader.getNormValues(_FIELD)
        while values is not None and (document := values.nextDoc()) != values.NO_MORE_DOCS:
            found[document] = values.longValue()
        return found

    def matches(self, word: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
        """The documents of that range that hold the word, and how often each does."""
        if self._terms.seekExact(lucene("util.BytesRef")(word.encode())):
            postings = self._terms.postings(None)
            document = postings.advance(start)
            while document < stop:
                yield document, postings.freq()
                document = postings.nextDoc()
