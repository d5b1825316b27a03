"""Runs calamine or SciPy on a file in a process of its own, with a cap on memory and time.

Both build whatever a file claims to hold: two far-apart cells, or a wrong length, exhaust the memory or
crash the process. This module is also that process's script, so it imports nothing of ours.
"""

import io
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

BASE_BYTES, BYTES_PER_BYTE = 400 * 2**20, 20
BASE_SECONDS, BYTES_PER_SECOND = 20, 2**21


def run_isolated(job: str, content: bytes, unpacked: int, progress: Callable[[float], None]) -> bytes:
    """Raises MemoryError past the caps, which grow with the `unpacked` size, and ValueError on damage."""
    command = [sys.executable, "-P", __file__, job, str(BASE_BYTES + BYTES_PER_BYTE * unpacked)]
    seconds, environment = (
        BASE_SECONDS + unpacked / BYTES_PER_SECOND,
        os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    pipe, due = subprocess.PIPE, time.monotonic() + seconds
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        done = pool.submit(process.communicate, content)
        try:
            while wait([done], 0.1).not_done:
                progress(0)  # there is no telling how far it is, but this is where Cancel is heard
                if time.monotonic() > due:
                    raise MemoryError
        finally:
            process.kill()
    output, errors = done.result()
    if process.returncode:
        raise MemoryError if re.search(rb"(?i)memory|limit", errors) else ValueError(errors[-200:])
    return output


def _workbook(file: io.BytesIO) -> bytes:
    """JSON: for each worksheet, whether it is visible, and its rows from the first."""
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    book, sheets = CalamineWorkbook.from_filelike(file), {}
    for about in (about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet):
        try:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
        top, left = sheet.start or (0, 0)
        rows = {n: row for n, row in enumerate(sheet.to_python(), top) if row.count("") < len(row)}
        # A cell that is merged downwards holds for each of its rows. Across, it is a title.
        for (first, column), (last, _) in merged:
            if first in rows and 0 <= column - left < sheet.width:
                for n in filter(rows.__contains__, range(first, min(last + 1, top + sheet.height))):
                    rows[n][column - left] = rows[first][column - left]
        spelt = [[_spelt(cell) for cell in rows.get(n, ())] for n in range(max(rows, default=-1) + 1)]
        sheets[about.name] = about.visible == SheetVisibleEnum.Visible, spelt
    return json.dumps(sheets).encode()


def _spelt(cell: object) -> str:
    return repr(cell).removesuffix(".0") if type(cell) is float else str(cell)


def _matlab(file: io.BytesIO) -> bytes:
    """An .npz archive of the variables that hold numbers or text."""
    import numpy as np
    from scipy import io as matlab
    from scipy import sparse

    arrays, out = {}, io.BytesIO()
    for name, value in matlab.loadmat(file, simplify_cells=True).items():
        for key, part in value.items() if isinstance(value, dict) else [(name, value)]:  # a struct's fields
            with suppress(ValueError):  # a ragged cell array
                array = part.toarray() if sparse.issparse(part) else np.asarray(part)
                if not key.startswith("__") and all(isinstance(cell, str) for cell in array.flat):
                    arrays[key] = array.astype(str)
                elif array.dtype.kind in "biuf":
                    arrays[key] = array
    np.savez(out, allow_pickle=False, **arrays)
    return out.getvalue()


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[2]),) * 2)
    job = {"workbook": _workbook, "matlab": _matlab}[sys.argv[1]]
    sys.stdout.buffer.write(job(io.BytesIO(sys.stdin.buffer.read())))
