import io
import re
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import openpyxl


def workbook(rows, merged=()):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(stream)
    return undated(stream)


def undated(archive):
    """The same bytes at any time of day, so that a test which damages them repeats."""
    stream = io.BytesIO()
    with ZipFile(archive) as source, ZipFile(stream, "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            if name == "docProps/core.xml":
                content = re.sub(rb"[-\d]+T[:\d]+Z", b"2020-01-01T00:00:00Z", content)
            copy.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return stream.getvalue()
