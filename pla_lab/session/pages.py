"""The ways of looking at one set-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pla_core.messages import Message


@dataclass(frozen=True)
class Page:
    title: Message
    fixes: Mapping[str, Any] = field(default_factory=dict)  # settings that it decides, and so does not offer
    shows_one_run: bool = True
    checks: bool = False  # its run is the one to check against: the settings' own, with no picks or replay


PAGES = {
    "Playground": Page(Message("Playground")),
    "Data": Page(Message("Data")),
    "Proof": Page(Message("Proof")),
    "Dual_form": Page(Message("Dual form"), {"algorithm": "dual"}),
    "Experiments": Page(Message("Experiments"), {"seed": 0}, shows_one_run=False),
    "Check": Page(Message("Check"), checks=True),
}
PLAYER_PAGES = ("Playground", "Proof", "Dual_form")  # a player is all they need, so every host has them
