"""The `Ranker` contract, and the atomic rankers: a folder a family, and a module a ranker."""
