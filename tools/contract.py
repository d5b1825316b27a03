"""Writes the player's types from the scenes' contract and the compact front's."""

import ast
from pathlib import Path

from pla_lab.hosts.compact import contract as front_contract
from pla_lab.player import STATIC
from pla_lab.scenes import contract

TARGET = STATIC / "contract.d.ts"
NAMES = {"int": "number", "float": "number", "str": "string", "bool": "boolean", "Any": "any"}


def _type(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return NAMES.get(name, name)
        case ast.Constant(value):
            return "null" if value is None else f'"{value!s}"'
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{_type(left)} | {_type(right)}"
        case ast.Subscript(ast.Name(generic), inside):
            parts = [_type(each) for each in (inside.elts if isinstance(inside, ast.Tuple) else [inside])]
            listed = ", ".join(parts)
            forms = {"list": f"Array<{listed}>", "dict": f"Record<{listed}>", "tuple": f"[{listed}]"}
            return (forms | {"Literal": " | ".join(parts), "NotRequired": listed})[generic]
    raise ValueError(f"no TypeScript form for {ast.unparse(node)}")


def _declaration(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Assign):
        return [f"type {_type(node.targets[0])} = {_type(node.value)};"]
    if not isinstance(node, ast.ClassDef):
        return []
    base = _type(node.bases[0])
    lines = [f"interface {node.name}{'' if base == 'TypedDict' else f' extends {base}'} {{"]
    for field in node.body:
        if isinstance(field, ast.AnnAssign):
            optional = "?" if ast.unparse(field.annotation).startswith("NotRequired") else ""
            lines.append(f"  {ast.unparse(field.target)}{optional}: {_type(field.annotation)};")
    return [*lines, "}"]


def typescript() -> str:
    modules = [ast.parse(Path(str(each.__file__)).read_text("utf-8")) for each in (contract, front_contract)]
    body = "".join(f"  {line}\n" for module in modules for node in module.body for line in _declaration(node))
    origin = "// Written by `make contract` from the two contract.py in pla_lab, which explain each field."
    return f"{origin}\n\ndeclare namespace Wire {{\n{body}}}\n"


if __name__ == "__main__":
    TARGET.write_text(typescript(), "utf-8")
