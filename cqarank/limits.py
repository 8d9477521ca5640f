"""Input past these limits is refused. Each is far above what real files need."""

TEXT_CHARACTERS = 1_000_000
CANDIDATES_PER_THREAD = 5_000
FACTS = 2_000
"""Distinct names in one input."""
RECORD_BYTES = 64 << 20
"""One line of a text file, or one thread of an XML file."""
TABLE_LINE_CHARACTERS = 4 << 20
FILE_BYTES = 2 << 30
"""A file that is held in memory whole, after decompression."""
COMPRESSION_RATIO = 200
"""Forum text shrinks about fivefold."""
SMALL_FILE_BYTES = 8 << 20
"""A file that unpacks to less is exempt from that ratio."""
