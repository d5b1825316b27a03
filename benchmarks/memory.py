"""What Linux's /proc says of a process's memory."""

import re
from pathlib import Path


def megabytes(pid: int, field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def peak_megabytes(pid: int) -> float:
    return megabytes(pid, "VmHWM")
