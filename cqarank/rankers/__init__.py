"""The `Ranker` contract and the single rankers, with a folder for each family."""
