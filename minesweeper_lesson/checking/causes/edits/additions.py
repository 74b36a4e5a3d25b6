"""Changes that add a statement, made of what the code already has."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from ..analysis import JUMPS, LARGE, LOOPS, SMALL, TYPICAL, Analysis, Edit, Slot, is_print
from ..program import changed_by
from .names import with_other_members
from .statements import is_start_value, results


def additions(analysis: Analysis) -> Iterator[Edit]:
    yield from _records_consulted(analysis)
    for slot in analysis.open_slots:
        line = slot.before.end_lineno if slot.before else slot.parent.lineno
        place = slot.before or slot.after
        loops = [n for n in [slot.parent] if isinstance(n, LOOPS)] + analysis.loops_around(
            slot.parent
        )
        is_last = slot.after is None
        if is_last and isinstance(slot.parent, ast.If | ast.ExceptHandler):
            for word in ["continue", "break", "return"] if loops else ["return"]:
                cost = TYPICAL if is_print(slot.before) else LARGE
                yield analysis.insert(cost, "goes-on", slot, word)._replace(family=word)
        if is_last:
            at_end = isinstance(slot.parent, ast.FunctionDef)
            kind = "prints-instead-of-returning" if is_print(slot.before) else "no-return"
            kind = kind if at_end else "goes-on"
            for result in results(analysis, place, line):
                yield analysis.insert(SMALL if at_end else LARGE, kind, slot, result)
        names = analysis.variables_at(place, line)
        for loop in [loop for loop in loops[:1] if isinstance(loop, ast.While)]:
            counters = [n for n in names if analysis.recording.kinds.get(n) == {"int"}]
            for name in counters if is_last or isinstance(slot.after, JUMPS) else []:
                if any(getattr(n, "id", "") == name for n in ast.walk(loop)):
                    for step in ("+= 1", "-= 1"):
                        edit = analysis.insert(SMALL, "missing-step", slot, f"{name} {step}", name)
                        if slot.parent is loop and analysis.recording.is_cut:
                            edit = edit._replace(node=loop, kind="counter-stands-still", slot=None)
                        yield edit
        if is_last and isinstance(slot.parent, ast.For):
            for name in [name for name in names if _never_moves(analysis, name)]:
                yield analysis.insert(SMALL, "missing-step", slot, f"{name} += 1", name)
        if slot.before is None and isinstance(slot.parent, ast.FunctionDef):
            yield from _first_steps(analysis, slot)
        yield from _own_steps(analysis, slot, names, bool(loops))


def _records_consulted(analysis: Analysis) -> Iterator[Edit]:
    """A function adds an item to a set, and no test asks whether it is there already."""
    tests = [
        node
        for node in analysis.statements
        if isinstance(node, ast.If) and node in analysis.reached
    ]
    for node in analysis.statements:
        call = getattr(node, "value", None)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "add" and call.args:
            item, record = analysis.atom(call.args[0]), changed_by(node)
            near = [
                each for each in tests if analysis.function_of(each) is analysis.function_of(node)
            ]
            if not any(f" in {record}" in analysis.code(each.test) for each in near):
                for test, more in product(near, ("or {} in {}", "and {} not in {}")):
                    old = test.test
                    start = (
                        analysis.atom(old) if isinstance(old, ast.BoolOp) else analysis.code(old)
                    )
                    new = f"{start} {more.format(item, record)}"
                    yield analysis.put(
                        TYPICAL if analysis.recording.is_cut else LARGE, "incomplete-test", old, new
                    )


def _never_moves(analysis: Analysis, name: str) -> bool:
    """Is it set once, to a whole number?"""
    stores = [node for node in analysis.statements if changed_by(node) == name]
    return [type(getattr(store.value, "value", None)) for store in stores] == [int]


def _first_steps(analysis: Analysis, slot: Slot) -> Iterator[Edit]:
    """A case for an empty argument, or a first value for a variable that has none yet."""
    visit = next(v for v in analysis.recording.visits if v.statement is slot.after)
    for name, value in visit.variables.items():
        if value in ([], (), "", set(), {}, 0):
            for result in ("0", "[]", name, "None", "False", "True", '""'):
                yield analysis.insert(
                    LARGE, "missing-case", slot, f"if not {name}:\n    return {result}", name
                )
        if analysis.recording.kinds[name] & {"list", "set", "dict"}:
            yield analysis.insert(LARGE, "changes-argument", slot, f"{name} = {name}.copy()", name)
    trial = analysis.recording.trial
    if trial and trial.fault and trial.fault.kind is UnboundLocalError:
        name = re.findall(r"'(\w+)'", trial.fault.text)[0]
        for value in ("0", "[]", '""', "set()", "None", "False", "True", "-1"):
            edit = analysis.insert(SMALL, "used-before-set", slot, f"{name} = {value}", name)
            yield edit._replace(node=analysis.recording.visits[-1].statement)


def _own_steps(analysis: Analysis, slot: Slot, names: list[str], in_loop: bool) -> Iterator[Edit]:
    function, kinds = analysis.function_of(slot.before or slot.after), analysis.recording.kinds
    for node in analysis.statements:
        is_simple = isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and not is_print(node)
        if (
            is_simple
            and node not in (slot.before, slot.after)
            and analysis.function_of(node) is function
        ):
            if is_start_value(node) and in_loop and not analysis.loops_around(node):
                edit = analysis.insert(LARGE, "not-reset", slot, analysis.code(node))
                yield edit._replace(node=node)
            elif _feeds_loop_test(analysis, slot, node):
                edit = analysis.insert(
                    LARGE, "stale-test", slot, analysis.code(node), changed_by(node)
                )
                yield edit._replace(node=slot.parent)
            elif changed_by(node) in analysis.read_names:
                yield analysis.insert(
                    LARGE, "missing-step", slot, analysis.code(node), changed_by(node)
                )
    yield from _updates(analysis, slot)
    yield from _another_branch(analysis, slot)
    yield from _own_guards(analysis, slot, names)
    values = [n for n in names if kinds.get(n, set()) & {"int", "tuple", "list", "str", "Button"}]
    values += [
        f"({a}, {b})" for a, b in analysis.pairs_at(slot.before or slot.after) if "[" not in a
    ]
    for name in names if slot.after is None or slot.before else []:
        for kind, methods in [
            ("list", "append remove"),
            ("deque", "append"),
            ("set", "add discard"),
        ]:
            for method in methods.split() if kind in kinds.get(name, ()) else []:
                for value in [value for value in values[-6:] if value != name]:
                    is_sought = method == "add" and _is_sought_in_vain(analysis, slot, name, value)
                    cost = SMALL if is_sought or _is_built_for_nothing(analysis, value) else LARGE
                    yield analysis.insert(
                        cost, "missing-step", slot, f"{name}.{method}({value})", name
                    )


def _is_built_for_nothing(analysis: Analysis, name: str) -> bool:
    """Is it a list or set that is filled, and then never read?"""
    uses = [node for node in analysis.expressions if getattr(node, "id", "") == name]
    reads = [node for node in uses if isinstance(node.ctx, ast.Load)]
    is_filled = [changed_by(analysis.statement_of(node)) == name for node in reads]
    return bool(reads) and all(is_filled) and bool(analysis.kinds(uses[0]) & {"list", "set"})


def _is_sought_in_vain(analysis: Analysis, slot: Slot, name: str, value: str) -> bool:
    """Does the `if` around this place look for the value in a set of theirs that never grows?"""
    test = analysis.code(slot.parent.test) if isinstance(slot.parent, ast.If) else ""
    changes = (node for node in analysis.statements if changed_by(node) == name)
    return f"{value} not in {name}" in test and not any(map(analysis.loops_around, changes))


def _feeds_loop_test(analysis: Analysis, slot: Slot, node: Any) -> bool:
    test = slot.parent.test if isinstance(slot.parent, ast.While) and not slot.after else None
    return bool(test) and changed_by(node) in map(ast.unparse, ast.walk(test))  # type: ignore[arg-type]


def _updates(analysis: Analysis, slot: Slot) -> Iterator[Edit]:
    """At the end of an `if`: a flag that turns over, or a best value so far that moves on."""
    if slot.after or not isinstance(slot.parent, ast.If):
        return
    stores = [node for node in analysis.statements if isinstance(node, ast.Assign)]
    flags = {changed_by(node) for node in stores if analysis.kinds(node.value) == {"bool"}}
    steps = [(flag, value) for flag in sorted(flags) for value in ("False", "True")]
    for test in [n for n in ast.walk(slot.parent.test) if isinstance(n, ast.Compare)]:
        sides = test.left, test.comparators[0]
        steps += [
            (a.id, analysis.code(b)) for a, b in (sides, sides[::-1]) if isinstance(a, ast.Name)
        ]
    for target, value in steps:
        yield analysis.insert(LARGE, "missing-step", slot, f"{target} = {value}", target)


def branches_of(choice: Any) -> list[Any]:
    """An `if` and its `elif`s, if it has no `else`."""
    if not isinstance(choice, ast.If):
        return []
    if not choice.orelse:
        return [choice]
    rest = branches_of(choice.orelse[0]) if len(choice.orelse) == 1 else []
    return [choice, *rest] if rest else []


def _another_branch(analysis: Analysis, slot: Slot) -> Iterator[Edit]:
    """One more branch like the others, for a member of an enum that has none."""
    branches = branches_of(slot.before)
    last = branches[-1] if branches else None
    if not (last and isinstance(last.test, ast.Compare)):
        return
    bodies = [analysis.code(branch.body[0]) for branch in branches if len(branch.body) == 1]
    bodies += with_other_members(analysis, last.body[0])
    for test, body in product(with_other_members(analysis, last.test), dict.fromkeys(bodies)):
        edit = analysis.insert(TYPICAL, "missing-case", slot, f"elif {test}:\n    {body}")
        yield edit._replace(node=last.body[-1], slot=None)


def _own_guards(analysis: Analysis, slot: Slot, names: list[str]) -> Iterator[Edit]:
    """A step that should happen only for an item that is, or is not, in a container."""
    node, kinds = slot.after, analysis.recording.kinds
    if (
        isinstance(node, ast.Expr | ast.AugAssign | ast.Assign)
        and slot.before is None
        and analysis.loops_around(node)
    ):
        used = {getattr(part, "id", "") for part in ast.walk(node)}
        items = [n for n in names if n in used and not kinds.get(n, set()) & {"list", "set"}]
        items += [f"({a}, {b})" for a, b in analysis.pairs_at(node) if a in used]
        holders = [n for n in names if kinds.get(n, set()) & {"list", "set"}]
        for item, word, holder in product(items, ("not in", "in"), holders):
            yield analysis.guard(LARGE, node, f"{item} {word} {holder}")
