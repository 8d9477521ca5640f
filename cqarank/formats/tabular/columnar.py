"""The rows of a Parquet or an Arrow file."""

from collections.abc import Iterator
from typing import Any

from cqarank.errors import import_extra
from cqarank.formats.detection import Format, format_of
from cqarank.formats.tabular.values import as_json_value
from cqarank.storage.reading import Source

_ROWS_AT_ONCE = 2_000


def columnar_objects(source: Source) -> Iterator[Any]:
    """Yield each row as a JSON object. The file is held in memory, and unpacked in batches."""
    arrow = import_extra("pyarrow", "parquet")
    is_parquet, content = format_of(source) is Format.PARQUET, source.stream.read()
    try:
        if is_parquet:
            parquet = import_extra("pyarrow.parquet", "parquet")
            batches = parquet.ParquetFile(arrow.BufferReader(content)).iter_batches(_ROWS_AT_ONCE)
        elif content.startswith(b"ARROW1"):
            file = arrow.ipc.open_file(content)
            batches = map(file.get_batch, range(file.num_record_batches))
        else:
            batches = arrow.ipc.open_stream(content)
        for batch in batches:
            for start in range(0, len(batch), _ROWS_AT_ONCE):
                yield from map(as_json_value, batch.slice(start, _ROWS_AT_ONCE).to_pylist())
    except (arrow.ArrowException, OSError) as error:
        what = "Parquet" if is_parquet else "Arrow"
        raise source.error(f"this {what} file is damaged ({error}); copy it again") from error
