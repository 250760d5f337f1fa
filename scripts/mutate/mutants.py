"""The functions to change, and mutmut's changes to each."""

import ast
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from mutmut.mutation.file_mutation import create_mutations


@dataclass(frozen=True)
class Function:
    """A function or a method. Its text has no decorators, and one statement to a line."""

    module: str
    name: str
    path: Path
    first_line: int
    text: str
    statements: tuple[range, ...]  # for each line of the text, its statement's lines in the file

    @property
    def full_name(self) -> str:
        return f"{self.module}.{self.name}"


@dataclass(frozen=True)
class Mutant:
    """A function with one change, which starts on that row of its text."""

    function: Function
    number: int
    row: int
    text: str

    @property
    def lines(self) -> range:
        return self.function.statements[self.row]

    @property
    def key(self) -> str:
        """Its name in later runs, for as long as the function is unchanged."""
        return f"{self.function.name} {self.number} {zlib.crc32(self.function.text.encode()):x}"


def functions_in(path: Path) -> Iterator[Function]:
    """A file's functions and methods. A nested function is part of the one around it."""
    module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for outer in ast.parse(path.read_text("utf-8")).body:
        is_class = isinstance(outer, ast.ClassDef)
        for node in outer.body if is_class else [outer]:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                name = f"{outer.name}.{node.name}" if is_class else node.name
                first_line = min(each.lineno for each in [node, *node.decorator_list])
                node.decorator_list = []  # mutmut passes over a decorated function
                text = ast.unparse(node)
                yield Function(module, name, path, first_line, text, _statements(node, text))


def _statements(function: ast.stmt, text: str) -> tuple[range, ...]:
    rows = {}
    # The walk comes to inner statements last, so a row ends with the innermost that holds it.
    for in_file, in_text in zip(ast.walk(function), ast.walk(ast.parse(text).body[0]), strict=True):
        if isinstance(in_file, ast.stmt):
            for row in range(in_text.lineno, in_text.end_lineno + 1):
                rows[row] = range(in_file.lineno, in_file.end_lineno + 1)
    return tuple(rows.values())


def mutants_of(function: Function) -> Iterator[Mutant]:
    """Each change that mutmut makes to a function."""
    text = function.text
    tree, mutations, _, _ = create_mutations(str(function.path), text)
    rows = text.split("\n")
    for number, mutation in enumerate(mutations, 1):
        row, column = mutation.source_span.start_line - 1, mutation.source_span.start_column
        old, new = (
            indent(tree.code_for_node(node), " " * column).strip()
            for node in (mutation.original_node, mutation.mutated_node)
        )
        # A node's code has its parentheses, but its span starts inside them.
        column -= len(getattr(mutation.original_node, "lpar", ()))
        start = text.index(old, sum(len(each) + 1 for each in rows[:row]) + column)
        yield Mutant(function, number, row, text[:start] + new + text[start + len(old) :])
