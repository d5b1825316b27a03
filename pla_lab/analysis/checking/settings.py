"""What a student has typed on the Check page. It is kept with the other settings."""

from dataclasses import dataclass

from pla_core.declare import Declared, declare
from pla_core.messages import Message
from pla_core.settings import LARGEST_BUDGET
from pla_lab.analysis.checking.printed import LONGEST_TEXT


@dataclass(frozen=True, kw_only=True)
class CheckSettings(Declared):
    printed: str = declare(
        str,
        "",
        Message("Your weights, or your trace"),
        Message("Paste them as your program prints them. A trace has one line for each update."),
        high=LONGEST_TEXT,
    )
    updates: int | None = declare(
        int,
        None,
        Message("Your number of updates"),
        Message("How many times your weights were updated, if you know."),
        low=0,
        high=LARGEST_BUDGET,
        unset=Message("not counted"),
    )
    thorough: bool = declare(
        bool, False, Message("Search further"), Message("Give the search 20 times as long.")
    )
