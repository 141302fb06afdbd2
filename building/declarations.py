"""Writes the `.pxd` of a module of constants and short functions, so that callers inline them."""

import ast
from pathlib import Path

C_TYPES = {"int": "long long", "float": "double", "bool": "bint", "None": "void"}


def declare_constant(name: str, value: float) -> str:
    if isinstance(value, int) and abs(value) < 2**31:
        return f"cdef enum:\n    {name} = {value}"
    literal = repr(value).replace("inf", "HUGE_VAL")
    return f'cdef extern from "<math.h>":\n    {C_TYPES[type(value).__name__]} {name} "({literal})"'


def declare_function(function: ast.FunctionDef) -> str:
    def c_type(annotation: ast.expr) -> str:
        return C_TYPES[ast.unparse(annotation)]

    arguments = ", ".join(f"{c_type(each.annotation)} {each.arg}" for each in function.args.args)
    head = f"cdef inline {c_type(function.returns)} {function.name}({arguments}) noexcept nogil:"
    return "\n".join([head, *ast.unparse(function).splitlines()[1:]])


def inline_declarations(source: Path) -> str:
    """The .pxd of a module that has only constants, and functions of numbers."""
    blocks, constants = [], {}
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign):
            exec(ast.unparse(node), constants)
            blocks.append(declare_constant(node.targets[0].id, constants[node.targets[0].id]))
        elif isinstance(node, ast.FunctionDef):
            blocks.append(declare_function(node))
    return "\n".join(blocks) + "\n"
