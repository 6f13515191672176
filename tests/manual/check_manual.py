"""Usage: check_manual.py UMPIRE PAGE    Runs what a page of the manual tells its reader to type.

The page's blocks run in order, in a scratch folder that holds a copy of samples/:

- a `yaml` block that begins `# NAME.yaml` is saved under that name, and must be valid;
- each `umpire` line of an `sh` block must exit with 0, but one that opens a window need only get as
  far as looking for a display, since other tests drive the window;
- a `text` block must be what the block before it printed: those lines, in that order, with `...`
  for what is left out. A decimal may be 2 out in its last digit, as it is between library versions.
  Bad input is allowed if the `text` block shows its message;
- a line that builds or installs must name a script or benchmark that exists. CI runs those.

Every link to a file of the project must also lead somewhere.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINDOW_COMMANDS = ([], ["play"], ["replay"])
DECIMAL = re.compile(r"\d+\.\d+")
SET_UP_PROGRAMS = {"cd", "cmake", "cpack", "ctest", "git", "micromamba", "sudo"}


class Reader:
    """Someone who follows one page from its top."""

    def __init__(self, umpire: Path, folder: Path) -> None:
        self.folder = folder
        self.game = "game.yaml"
        self.printed = ""  # By the block that ran last.
        self.shown = ""  # What the page says that the running block prints.
        self.environment = {name: value for name, value in os.environ.items()
                            if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.environment["PATH"] = f"{umpire.parent}{os.pathsep}{os.environ['PATH']}"
        shutil.copytree(ROOT / "samples", folder / "samples")

    def run(self, line: str) -> Iterator[str]:
        done = subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=self.folder, text=True,
                              env=self.environment, capture_output=True)
        self.printed += done.stderr + done.stdout
        opens_window = shlex.split(line, comments=True)[1:2] in WINDOW_COMMANDS
        meant_to_fail = done.returncode == 2 and any(
            is_shown_as(done.stderr.strip().split("\n")[-1], shown) for shown in self.shown.splitlines()
            if shown.strip() != "...")
        if done.returncode != 0 and not meant_to_fail and not (opens_window and "display" in done.stderr):
            yield f"{line}\n  exit {done.returncode}: {done.stderr.strip()}"

    def type(self, line: str) -> Iterator[str]:
        words = shlex.split(line, comments=True)
        if not words or words[0] in SET_UP_PROGRAMS or words[:2] == ["./run", "test"]:
            return
        if words[:2] == ["./run", "bench"]:
            if not (ROOT / f"tests/benchmarks/{words[2]}.cpp").exists():
                yield f"{line}\n  there is no such benchmark"
        elif words[0] == "./run":
            yield from self.run(shlex.join(["umpire", *(words[1:] or ["demo"])]))
        elif words[0] == "build/umpire":
            yield from self.run(shlex.join(["umpire", *words[1:]]))
        elif "/" not in words[0]:
            yield from self.run(line)
        elif not os.access(ROOT / words[0], os.X_OK):
            yield f"{line}\n  there is no such script"

    def save(self, text: str) -> Iterator[str]:
        named = re.match(r"# (\S+\.yaml)", text)
        if not named:
            yield f"this YAML does not say which file it is:\n{text}"
            return
        (self.folder / named[1]).write_text(text)
        if "actions" in named[1]:
            yield from self.run(f"umpire judge {self.game} {named[1]}")
        else:
            self.game = named[1]
            yield from self.run(f"umpire check {self.game}")


def is_shown_as(printed: str, shown: str) -> bool:
    """Whether one printed line is the one that the manual shows."""
    figures = DECIMAL.findall(shown)
    pattern = r"(\d+\.\d+)".join(".*".join(map(re.escape, part.split("...")))
                                 for part in DECIMAL.split(" ".join(shown.split())))
    found = re.fullmatch(pattern, " ".join(printed.split()))
    return bool(found) and all(abs(float(real) - float(figure)) < 2.5 * 0.1 ** len(figure.split(".")[1])
                               for real, figure in zip(found.groups(), figures))


def differences(printed: str, shown: str) -> Iterator[str]:
    rest = iter(printed.splitlines())
    for line in shown.splitlines():
        if line.strip() not in ("", "...") and not any(is_shown_as(real, line) for real in rest):
            yield f"the page shows:\n  {line}\nbut the block before it printed:\n{printed[:2000]}"
            return


def faults(umpire: Path, page: Path) -> Iterator[str]:
    text = page.read_text()
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        if not (page.parent / target).exists():
            yield f"the link to {target} leads nowhere"
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(umpire, Path(folder))
        blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", text, re.S | re.M)
        for (language, block), (next_language, next_block) in zip(blocks, [*blocks[1:], ("", "")]):
            reader.shown = next_block if next_language == "text" else ""
            if language == "text":
                yield from differences(reader.printed, block)
            elif language == "yaml":
                reader.printed = ""
                yield from reader.save(block)
            elif language == "sh":
                reader.printed = ""
                for line in block.replace("\\\n", " ").splitlines():
                    yield from reader.type(line.strip())
            elif not language:
                yield f"this block does not name its language:\n{block}"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
    print("\n".join(found) or "The page holds.")
    sys.exit(bool(found))
