"""What a run leaves in build/mutation: each module's survivors, and the keys of those caught."""

import re
from collections.abc import Callable
from itertools import groupby, takewhile
from operator import eq
from pathlib import Path

from scripts.mutate.mutants import Mutant

FOLDER = Path("build/mutation")


def caught_before(module: str) -> set[str]:
    """The keys of a module's mutants that were caught when it was last run."""
    path = FOLDER / "caught" / module
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


def write_module(
    module: str, mutants: list[Mutant], caught: set[str], reached: Callable[[Mutant], object]
) -> None:
    """Write a module's survivors, under the statement that each changes."""
    (FOLDER / "caught").mkdir(parents=True, exist_ok=True)
    (FOLDER / "caught" / module).write_text("\n".join(sorted(caught)), "utf-8")
    survivors = [mutant for mutant in mutants if mutant.key not in caught]
    lines = []
    for function, of_function in groupby(survivors, lambda each: each.function):
        lines.append(f"\n{function.path}: {function.name}")
        by_row = sorted(of_function, key=lambda each: each.row)
        for row, (first, *others) in groupby(by_row, lambda each: each.row):
            lines.append(f"{first.lines.start}: {function.text.splitlines()[row].strip()}")
            if reached(first):
                lines += [f"    #{each.number} {_change(each)}" for each in (first, *others)]
            else:
                lines.append(f"    {1 + len(others)} not reached")
    heading = f"{module}: {len(survivors)} of {len(mutants)} survive"
    (FOLDER / f"{module}.txt").write_text("\n".join([heading, *lines, ""]), "utf-8")


def _change(mutant: Mutant) -> str:
    """What differs, as `if a ⟦< → <=⟧ b`, with a little of the text on each side."""
    old, new = (
        re.findall(r"\w+|[<>=!]=|\s+|.", text) for text in (mutant.function.text, mutant.text)
    )
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    before = "".join(old[:start]).rpartition("\n")[2][-16:]
    after = "".join(old[len(old) - end :]).partition("\n")[0][:10]
    was, now = (" ".join("".join(each[start : len(each) - end]).split()) for each in (old, new))
    return f"{before.lstrip()}⟦{was[:60]} → {now[:60]}⟧{after}"


def _shared(old: list[str], new: list[str]) -> int:
    """How many words the two have in common at their start."""
    return sum(takewhile(bool, map(eq, old, new)))


def write_score(mutants: dict[str, list[Mutant]], caught: dict[str, set[str]]) -> str:
    """Write the score of each module and of all, and return it."""
    counts = {
        module: (sum(mutant.key in caught[module] for mutant in made), len(made))
        for module, made in mutants.items()
        if made
    }
    counts["Score"] = tuple(map(sum, zip(*counts.values(), strict=True)))
    table = "".join(
        f"{name:42}{hit:6} of {made:5}{hit / made:8.1%}{made - hit:6} left\n"
        for name, (hit, made) in counts.items()
    )
    (FOLDER / "score.txt").write_text(table, "utf-8")
    return table
