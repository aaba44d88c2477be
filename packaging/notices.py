"""Prints the licence texts of every other project's crate that is in a target's binary, and the data's credits."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(
    r"(.*/)?((un)?licen[cs]e|copying|copyright|notice)[^/]*|fonts/.*\.txt", re.IGNORECASE
)
NOT_COMPILED = {"assets", "benches", "examples", "tests"}
HEADING = """Third-party notices

Ridgeline contains the Rust standard library (MIT OR Apache-2.0, by the Rust Project Developers) and the
crates below, all unchanged. Each group of crates is followed by a text that they come with.

Coordinate systems come from the EPSG Geodetic Parameter Dataset, which is owned by IOGP (https://epsg.org).
"""


@dataclass(frozen=True, order=True)
class Crate:
    name: str
    version: str
    licence: str
    authors: str
    repository: str
    folder: Path

    def __str__(self) -> str:
        by = f", by {self.authors}" if self.authors else ""
        return f"{self.name} {self.version} ({self.licence}){by}\n    {self.repository}".rstrip()


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_crates(target: str) -> list[Crate]:
    tree = cargo(
        "tree",
        "--package=ridgeline-cli",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        f"--target={target}",
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))["packages"]
    return sorted(
        Crate(
            name=package["name"],
            version=package["version"],
            licence=package["license"] or "see below",
            authors=", ".join(author.split(" <")[0] for author in package["authors"]),
            repository=package["repository"] or "",
            folder=Path(package["manifest_path"]).parent,
        )
        for package in packages
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    )


def licence_texts(crate: Crate) -> list[str]:
    names = [path.relative_to(crate.folder) for path in sorted(crate.folder.rglob("*")) if path.is_file()]
    names = [
        name
        for name in names
        if LICENCE_FILE.fullmatch(name.as_posix()) and name.parts[0] not in NOT_COMPILED
    ]
    texts = [(crate.folder / name).read_text(encoding="utf-8", errors="replace") for name in names]
    has_its_own = any(len(name.parts) == 1 for name in names)
    return texts if has_its_own else [standard_text(crate), *texts]


def standard_text(crate: Crate) -> str:
    """For a crate that names its licence, but was published without the text."""
    if "Apache-2.0" in crate.licence:
        return (ROOT / "LICENSE-APACHE").read_text()
    notice = f"Copyright (c) {crate.authors or f'the authors of {crate.name}'}"
    for name, file in [("MIT", "LICENSE-MIT"), ("ISC", "packaging/ISC.txt")]:
        if name in crate.licence:
            return re.sub(r"(?m)^Copyright .*", notice.replace("\\", r"\\"), (ROOT / file).read_text())
    if crate.licence == "BSL-1.0":
        return "The Boost Software License 1.0 asks for no notice in a compiled program."
    sys.exit(f"error: {crate.name} comes with no text for its licence, {crate.licence}")


def main() -> None:
    # Most texts differ only in their line breaks, and are printed once.
    crates_by_words: dict[str, set[Crate]] = defaultdict(set)
    text_by_words: dict[str, str] = {}
    for crate in linked_crates(sys.argv[1]):
        for text in licence_texts(crate):
            words = " ".join(text.split())
            crates_by_words[words].add(crate)
            text_by_words.setdefault(words, text.strip("\n"))
    print(HEADING)
    print((ROOT / "assets/detail/CREDITS.txt").read_text())
    for words, crates in crates_by_words.items():
        print("=" * 100, *sorted(crates), "-" * 100, text_by_words[words], "", sep="\n")


if __name__ == "__main__":
    main()
