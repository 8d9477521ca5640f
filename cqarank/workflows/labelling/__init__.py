"""Making relevance labels, by a person or by a ranker."""
