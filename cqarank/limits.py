"""Input past these limits is refused. Each is far above what real files need."""

TEXT_CHARACTERS = 1_000_000
CANDIDATES_PER_THREAD = 5_000
FACTS = 2_000
"""The most distinct names of facts, such as votes, in one input."""
RECORD_BYTES = 64 << 20
"""The size of one line of a text file, or of one thread of an XML file."""
TABLE_LINE_CHARACTERS = 4 << 20
FILE_BYTES = 2 << 30
"""The unpacked size of a file that must be held in memory whole."""
COMPRESSION_RATIO = 200
"""How many times a compressed file may grow as it is unpacked. Forum text grows about fivefold."""
SMALL_FILE_BYTES = 8 << 20
"""A file that unpacks to less is exempt from that ratio."""
