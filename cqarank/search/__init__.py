"""The search over every subset of members and every setting of the paper's combiner."""
