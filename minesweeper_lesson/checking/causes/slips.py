"""Things that were seen as the code ran, and are wrong in any program."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from ..exercise import Trial
from ..verdict import Cause
from .edit import Sites
from .facts import NUMBERS, fact, values_seen
from .operators import is_test
from .program import changed_by
from .recording import expressions_of, readable
from .telling import place_of


def slips_in(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for find in (_leftover_global, _thrown_away, _never_equal, _half_test, _changed_in_loop):
        yield from find(sites, trial)
    for find in (_replaced_parameter, _negative_index, _loop_variable_set, _one_for_all):
        yield from find(sites, trial)
    for find in (_none_kept, _return_in_helper, _first_equal):
        yield from find(sites, trial)


def _leftover_global(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for visit, node in values_seen(sites):
        name = getattr(node, "id", "")
        value = sites.program.namespace.get(name)
        is_data = value is not None and not callable(value) and type(value).__name__ != "module"
        is_constant = name.isupper() or name in sites.program.names or name.startswith("__")
        if is_data and not is_constant and sites.is_outside(node):
            text = (
                f"The function never gives `{name}` a value, so it uses the `{name}` from outside, "
                f"which was {readable(visit.values[node])}."
            )
            yield fact(sites, node, "uses-global", text, "It uses a variable from outside.")


def _thrown_away(sites: Sites, trial: Trial) -> Iterator[Cause]:
    makes_new = ("union", "difference", "lower", "upper", "strip", "split", "replace", "sorted")
    for visit, node in values_seen(sites):
        if isinstance(visit.statement, ast.Expr) and visit.statement.value is node:
            function = getattr(node, "func", None)
            name = getattr(function, "attr", getattr(function, "id", ""))
            is_pure = name in makes_new and "Path" not in visit.values[node]
            if is_pure or isinstance(
                node, ast.Compare | ast.BinOp | ast.UnaryOp | ast.Name | ast.Attribute
            ):
                text = f"This works out {readable(visit.values[node])}, and nothing keeps it."
                yield fact(sites, node, "result-thrown-away", text, "A result is thrown away.")


def _none_kept(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for _, node in values_seen(sites):
        is_item = isinstance(sites.parent[node], ast.ListComp | ast.SetComp | ast.List | ast.Set)
        is_used = is_item and type(sites.statement_of(node)) is not ast.Expr
        if isinstance(node, ast.Call) and is_used and sites.kinds(node) == {"NoneType"}:
            text = f"`{sites.code(node)}` gives back `None`, and that is what is kept."
            yield fact(sites, node, "none-used-as-value", text, "A call's `None` is kept.")


def _return_in_helper(sites: Sites, trial: Trial) -> Iterator[Cause]:
    """A helper that ends in `if ...: return`, as if that could end its caller."""
    for node in sites.statements:
        choice, function = sites.parent[node], sites.function_of(node)
        if isinstance(node, ast.Return) and not node.value and node in sites.reached:
            is_all = isinstance(choice, ast.If) and choice.body == [node] and not choice.orelse
            if is_all and function.body[-1] is choice and function.name != sites.program.name:
                text = f"This ends only `{function.name}`, and the code that called it goes on."
                yield fact(sites, node, "no-effect", text, "A `return` changes nothing.")


def _first_equal(sites: Sites, trial: Trial) -> Iterator[Cause]:
    """`items.index(item)` as the position of a loop's item."""
    for loop in [node for node in sites.statements if isinstance(node, ast.For)]:
        code = f"{sites.code(loop.iter)}.index({sites.code(loop.target)})"
        found: list[tuple[Any, str]] = []
        for visit in sites.recording.visits:
            found = [] if visit.statement is loop else found
            for node, result in visit.values.items():
                if sites.code(node) != code or loop not in sites.around(node):
                    continue
                if (node, result) in found and sites.loops_around(node)[0] is loop:
                    text = f"`{code}` finds the first equal item. It gave {result} in two rounds."
                    gist = "`index` finds an earlier item."
                    yield fact(sites, node, "first-equal-item", text, gist)
                found.append((node, result))


def _never_equal(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for _, node in values_seen(sites):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            sides = [sites.kinds(side) for side in (node.left, node.comparators[0])]
            plain = {"str", "list", "tuple", "function", "set", *NUMBERS}
            groups = [{"number" if k in NUMBERS else k for k in kinds} for kinds in sides]
            if (
                all(len(g) == 1 for g in groups)
                and groups[0] != groups[1]
                and sides[0] | sides[1] <= plain
            ):
                one, other = (min(group).replace("str", "string") for group in groups)
                text = f"`{sites.code(node)}` compares a {one} with a {other}. "
                text += "Those are never equal."
                yield fact(sites, node, "never-equal", text, f"A {one} is compared with a {other}.")


def _half_test(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for node in sites.expressions:
        if sites.statement_of(node) in sites.reached and is_test(sites, node):
            parent = sites.parent[node]
            beside_a_test = any(type(v) is ast.Compare for v in getattr(parent, "values", []))
            if sites.kinds(node) == {"function"}:
                text = f"`{sites.code(node)}` is named but not called, so it always counts as true."
                yield fact(sites, node, "method-not-called", text, "A function is not called.")
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and beside_a_test:
                text = (
                    f"`{sites.code(node)}` stands alone, so Python asks only whether it is empty."
                )
                yield fact(sites, node, "half-a-test", text, "One side of a test is no test.")


def _changed_in_loop(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for visit, node in values_seen(sites):
        method = getattr(node, "func", None)
        if isinstance(method, ast.Attribute) and method.attr in ("remove", "pop", "insert"):
            owner = sites.code(method.value)
            for loop in sites.loops_around(node):
                goes_on = not isinstance(
                    sites.parent[visit.statement].body[-1], ast.Return | ast.Break
                )
                if isinstance(loop, ast.For) and sites.code(loop.iter) == owner and goes_on:
                    text = (
                        f"This changes `{owner}` while the loop on line "
                        f"{place_of(sites, loop.lineno).number} goes through it. The loop counts "
                        "positions, so it then skips or repeats an item."
                    )
                    gist = "A list is changed while a loop goes through it."
                    yield fact(sites, node, "changed-while-looping", text, gist)


def _replaced_parameter(sites: Sites, trial: Trial) -> Iterator[Cause]:
    """The failing line reads a parameter that has been given a value of another type."""
    if not trial.raised(TypeError) or not sites.recording.visits:
        return
    failing = sites.recording.visits[-1]
    function = sites.function_of(failing.statement)
    used = {getattr(node, "id", "") for node in failing.values}
    for name in used.intersection(a.arg for a in function.args.args) if function else ():
        stores = [
            n
            for n in sites.expressions
            if getattr(n, "id", "") == name and type(n.ctx) is ast.Store
        ]
        stores = [node for node in stores if sites.statement_of(node) in sites.reached]
        if stores and len(sites.recording.kinds[name]) > 1:
            line = place_of(sites, failing.statement.lineno).number
            text = (
                f"This gives the parameter `{name}` a new value. The error comes on line {line}, "
                f"where `{name}` is {readable(failing.variables[name])}."
            )
            yield fact(sites, stores[0], "replaces-parameter", text, "A parameter is replaced.")


def _negative_index(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for visit in sites.recording.visits if not trial.fault else ():
        for node in [n for n in expressions_of(visit.statement) if isinstance(n, ast.Subscript)]:
            index = visit.values.get(node.slice, "")
            is_meant = isinstance(node.slice, ast.UnaryOp) or "dict" in sites.kinds(node.value)
            if re.fullmatch(r"-\d+", index) and not is_meant:
                text = (
                    f"In this case the index `{sites.code(node.slice)}` was {index}. That is no "
                    "error: Python counts a negative index from the other end."
                )
                yield fact(sites, node, "negative-index", text, "An index is below 0.")


def _loop_variable_set(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for node in sites.statements:
        loops, name = sites.loops_around(node), changed_by(node)
        is_counter = loops and isinstance(loops[0], ast.For) and sites.code(loops[0].target) == name
        if is_counter and node in sites.reached and not isinstance(node, ast.Expr):
            uses = [e for e in ast.walk(loops[0]) if isinstance(e, ast.Name) and e.id == name]
            if all(use.lineno <= node.lineno for use in uses):
                text = f"This changes `{name}`, but the `for` loop gives it its next value anyway."
                yield fact(
                    sites, node, "no-effect", text, "A loop's variable is changed to no effect."
                )


def _one_for_all(sites: Sites, trial: Trial) -> Iterator[Cause]:
    """An object that is made once, and ends up in several cells of a grid."""
    samples = sites.recording.samples
    grids = [value for value in samples.values() if type(value) is list and len(value) < 100]
    for node, value in samples.items():
        is_made = isinstance(node, ast.Call | ast.List) and not sites.loops_around(node)
        if is_made and (type(value) in (list, set, dict) or hasattr(value, "trait_names")):
            for grid in grids:
                cells = [cell for row in grid for cell in (row if type(row) is list else [])]
                if (count := sum(each is value for each in [*grid, *cells])) > 1:
                    text = f"`{sites.code(node)}` makes one object, which was in {count} places."
                    yield fact(sites, node, "one-object", text, "One object is in several places.")
