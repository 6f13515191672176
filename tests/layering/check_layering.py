#!/usr/bin/env python3
"""Usage: check_layering.py ROOT    Fails on an include that runs up the house, or a loose file in rules/.

The linker holds the order of the libraries. This holds the floors inside rules/, and what each
library may know of them.
"""
import re
import sys
from pathlib import Path

TABLE_MODEL = ["rules/vocabulary/", "rules/geometry/", "rules/table/"]
FLOORS = [*TABLE_MODEL, "rules/rulings/", "rules/movement/", "rules/game/model/", "rules/game/queries/",
          "rules/game/march/", "rules/game/sets/", "rules/game/play/", "rules/history/", "rules/interpreter/"]
MAY_USE = {floor: FLOORS[:number] for number, floor in enumerate(FLOORS)} | {
    "platform/": ["rules/vocabulary/"],
    "record/": [*FLOORS, "platform/"],
    "calibration/": TABLE_MODEL,
    "vision/": [*TABLE_MODEL, "platform/", "calibration/"],
    "session/": [*FLOORS, "platform/", "record/", "calibration/", "vision/"],
    "overlay/": [*FLOORS, "platform/", "record/", "calibration/", "vision/", "session/"],
    "app/": [*FLOORS, "platform/", "record/", "calibration/", "vision/", "session/", "overlay/"],
}
SYSTEM_CODE = r"^#if.*(_WIN32|__APPLE__|__linux__|__GLIBC__)|^#include <(windows|unistd|fcntl|(sys|linux)/\w+)\.h>"


def faults_of(name: str, text: str) -> list[str]:
    home = next((folder for folder in MAY_USE if name.startswith(folder)), None)
    if home is None:
        return [f"{name} is on no floor"]
    included = re.findall(r'^#include "(.+/.+)"', text, re.MULTILINE)
    if home != "platform/" and re.search(SYSTEM_CODE, text, re.MULTILINE):
        return [f"{name} has code for one system, which belongs in platform/"]
    return [f"{name} may not include {header}" for header in included
            if not header.startswith((home, *MAY_USE[home]))]


def main(root: Path) -> int:
    libraries = {folder.split("/")[0] for folder in MAY_USE}
    files = [path for library in libraries for path in (root / library).rglob("*") if path.suffix in (".h", ".cpp")]
    faults = [fault for path in sorted(files)
              for fault in faults_of(path.relative_to(root).as_posix(), path.read_text(encoding="utf-8"))]
    print(*faults, f"{len(files)} files, {len(faults)} faults", sep="\n")
    return int(bool(faults) or not files)


sys.exit(main(Path(sys.argv[1])))
