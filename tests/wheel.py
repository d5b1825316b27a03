import zipfile
from contextlib import chdir

from hatchling.builders.wheel import WheelBuilder

from tests.server import ROOT


def unpacked_wheel(folder):
    """Builds the wheel, and gives the folder that an installation would put on the path."""
    with chdir(ROOT):
        wheel = next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"
