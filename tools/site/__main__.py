import shutil
from pathlib import Path

from tools.site.files import site_files
from tools.site.supplies import ROOT

folder = ROOT / "site"
files = site_files()
shutil.rmtree(folder, ignore_errors=True)
# The page goes last, as make takes it for the sign of a finished build.
for name in sorted(files, key=lambda name: name == "index.html"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(files[name])
print(f"{Path(folder.name, 'index.html')}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")
