import numpy as np

from cqarank.errors import plural


def test_a_noun_and_its_verb_agree_with_their_count():
    assert [plural(n, "post") for n in (0, np.uint64(1), 1200)] == [
        "0 posts",
        "1 post",
        "1,200 posts",
    ]
    assert [plural(n, "query is", "queries are") for n in (1, 2)] == ["1 query is", "2 queries are"]
