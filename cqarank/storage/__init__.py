"""Files on disk: reading, atomic writing, saved objects and the cache."""
