import pytest

import cqarank
from cqarank.spelling.in_threads import with_corrected_queries
from cqarank.systems.building import as_ranker
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import analyse, analysed
from cqarank.threads import Candidate, Thread, Threads
from cqarank.workflows.ranking import rerank
from tests.support import ENGLISH

ARABIC_POSTS = ["ما أسباب تساقط الشعر؟", "هل ميتفورمين يسبب الإسهال؟", "ما علاج الصداع؟"]
ENGLISH_POSTS = ["Which transport runs at night?", "I lost my passport", "Is quetzalmycin safe?"]


def thread(name, query, posts):
    return Thread(name, query, tuple(Candidate(str(n), each, "") for n, each in enumerate(posts)))


def test_a_mistyped_query_ranks_as_the_right_one():
    def scores(*queries):
        posts = ENGLISH_POSTS, ARABIC_POSTS, ARABIC_POSTS
        threads = Threads(tuple(map(thread, "abc", queries, posts)))
        return rerank(as_ranker("fast"), threads).scores.tolist()

    typed = scores("lsot pasport", "3ilaj el soda3", "metformin")
    assert typed == pytest.approx(scores("lost passport", "علاج الصداع", "ميتفورمين"))


def test_a_query_is_read_against_its_own_thread_alone():
    own = thread("a", "quetzalmicin dose", ENGLISH_POSTS[:2])
    other = thread("b", "quetzalmicin dose", ENGLISH_POSTS)
    read = with_corrected_queries(Threads((own, other)), load_lexicon())
    assert read.queries == ["quetzalmicin dose", "quetzalmycin dose"]
    model = cqarank.train(ENGLISH, "fast")
    together, alone = (model.score(Threads(items)).scores for items in ((own, other), (own,)))
    assert together[:2].tolist() == pytest.approx(alone.tolist())


def test_corrected_threads_have_the_words_of_their_texts():
    threads = Threads((thread("a", "Pasport, US", ENGLISH_POSTS), thread("b", "night", ["O+ bus"])))
    read = with_corrected_queries(threads, load_lexicon())
    words = analysed(read, "light")
    assert read.queries == ["Passport, US", "night"]
    assert words.queries.lists() == analyse(read.queries).lists()
    assert words.candidates("question").lists() == analyse(read.texts("question")).lists()
