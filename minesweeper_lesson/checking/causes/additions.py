"""Changes that add a statement, made of what the code already has."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from .edit import JUMPS, LOOPS, Edit, Sites, Slot, is_print
from .names import with_other_members
from .program import changed_by
from .statements import is_start_value, results


def additions(sites: Sites) -> Iterator[Edit]:
    yield from _records_consulted(sites)
    for slot in sites.open_slots:
        line = slot.before.end_lineno if slot.before else slot.parent.lineno
        place = slot.before or slot.after
        loops = [n for n in [slot.parent] if isinstance(n, LOOPS)] + sites.loops_around(slot.parent)
        is_last = slot.after is None
        if is_last and isinstance(slot.parent, ast.If | ast.ExceptHandler):
            for word in ["continue", "break"] * bool(loops) + ["return"]:
                cost = 1.0 if is_print(slot.before) else 1.65
                yield sites.insert(cost, "goes-on", slot, word)._replace(family=word)
        if is_last:
            at_end = isinstance(slot.parent, ast.FunctionDef)
            kind = "prints-instead-of-returning" if is_print(slot.before) else "no-return"
            kind = kind if at_end else "goes-on"
            for result in results(sites, place, line):
                yield sites.insert(1.25 if at_end else 2.3, kind, slot, result)
        names = sites.variables_at(place, line)
        for loop in [loop for loop in loops[:1] if isinstance(loop, ast.While)]:
            counters = [n for n in names if sites.recording.kinds.get(n) == {"int"}]
            for name in counters if is_last or isinstance(slot.after, JUMPS) else []:
                if any(getattr(n, "id", "") == name for n in ast.walk(loop)):
                    for step in ("+= 1", "-= 1"):
                        edit = sites.insert(1.4, "missing-step", slot, f"{name} {step}", name)
                        if slot.parent is loop and sites.recording.is_cut:
                            edit = edit._replace(node=loop, kind="counter-stands-still", slot=None)
                        yield edit
        if is_last and isinstance(slot.parent, ast.For):
            for name in [name for name in names if _never_moves(sites, name)]:
                yield sites.insert(1.4, "missing-step", slot, f"{name} += 1", name)
        if slot.before is None and isinstance(slot.parent, ast.FunctionDef):
            yield from _first_steps(sites, slot)
        yield from _own_steps(sites, slot, names, bool(loops))


def _records_consulted(sites: Sites) -> Iterator[Edit]:
    """A function adds an item to a set, and no test asks whether it is there already."""
    tests = [
        node for node in sites.statements if isinstance(node, ast.If) and node in sites.reached
    ]
    for node in sites.statements:
        call = getattr(node, "value", None)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "add" and call.args:
            item, record = sites.atom(call.args[0]), changed_by(node)
            near = [each for each in tests if sites.function_of(each) is sites.function_of(node)]
            if not any(f" in {record}" in sites.code(each.test) for each in near):
                for test, more in product(near, ("or {} in {}", "and {} not in {}")):
                    old = test.test
                    start = sites.atom(old) if isinstance(old, ast.BoolOp) else sites.code(old)
                    new = f"{start} {more.format(item, record)}"
                    yield sites.put(
                        0.9 if sites.recording.is_cut else 1.6, "incomplete-test", old, new
                    )


def _never_moves(sites: Sites, name: str) -> bool:
    """Is it set once, to a whole number?"""
    stores = [node for node in sites.statements if changed_by(node) == name]
    return [type(getattr(store.value, "value", None)) for store in stores] == [int]


def _first_steps(sites: Sites, slot: Slot) -> Iterator[Edit]:
    """A case for an empty argument, or a first value for a variable that has none yet."""
    visit = next(v for v in sites.recording.visits if v.statement is slot.after)
    for name, value in visit.variables.items():
        if value in ("[]", "()", "''", "set()", "{}", "0"):
            for result in ("0", "[]", name, "None", "False", "True", '""'):
                yield sites.insert(
                    1.7, "missing-case", slot, f"if not {name}:\n    return {result}", name
                )
        if sites.recording.kinds[name] & {"list", "set", "dict"}:
            yield sites.insert(1.9, "changes-argument", slot, f"{name} = {name}.copy()", name)
    trial = sites.recording.trial
    if trial and trial.fault and trial.fault.kind is UnboundLocalError:
        name = re.findall(r"'(\w+)'", trial.fault.text)[0]
        for value in ("0", "[]", '""', "set()", "None", "False", "True", "-1"):
            edit = sites.insert(1.2, "used-before-set", slot, f"{name} = {value}", name)
            yield edit._replace(node=sites.recording.visits[-1].statement)


def _own_steps(sites: Sites, slot: Slot, names: list[str], in_loop: bool) -> Iterator[Edit]:
    function, kinds = sites.function_of(slot.before or slot.after), sites.recording.kinds
    for node in sites.statements:
        is_simple = isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and not is_print(node)
        if (
            is_simple
            and node not in (slot.before, slot.after)
            and sites.function_of(node) is function
        ):
            if is_start_value(node) and in_loop and not sites.loops_around(node):
                edit = sites.insert(1.75, "not-reset", slot, sites.code(node))
                yield edit._replace(node=node)
            elif _feeds_loop_test(sites, slot, node):
                edit = sites.insert(1.6, "stale-test", slot, sites.code(node), changed_by(node))
                yield edit._replace(node=slot.parent)
            else:
                yield sites.insert(2.7, "missing-step", slot, sites.code(node), changed_by(node))
    yield from _updates(sites, slot)
    yield from _another_branch(sites, slot)
    yield from _own_guards(sites, slot, names)
    values = [n for n in names if kinds.get(n, set()) & {"int", "tuple", "list", "str", "Button"}]
    values += [f"({a}, {b})" for a, b in sites.pairs_at(slot.before or slot.after) if "[" not in a]
    for name in names if slot.after is None or slot.before else []:
        for kind, methods in [
            ("list", "append remove"),
            ("deque", "append"),
            ("set", "add discard"),
        ]:
            for method in methods.split() if kind in kinds.get(name, ()) else []:
                for value in [value for value in values[-6:] if value != name]:
                    cost = 3.0 + 0.1 * (slot.after is not None) + 0.1 * (method[0] != "a")
                    if method == "add" and _is_sought_in_vain(sites, slot, name, value):
                        cost -= 2.0
                    elif _is_built_for_nothing(sites, value):
                        cost -= 1.6
                    yield sites.insert(
                        cost, "missing-step", slot, f"{name}.{method}({value})", name
                    )


def _is_built_for_nothing(sites: Sites, name: str) -> bool:
    """Is it a list or set that is filled, and then never read?"""
    uses = [node for node in sites.expressions if getattr(node, "id", "") == name]
    reads = [node for node in uses if isinstance(node.ctx, ast.Load)]
    is_filled = [changed_by(sites.statement_of(node)) == name for node in reads]
    return bool(reads) and all(is_filled) and bool(sites.kinds(uses[0]) & {"list", "set"})


def _is_sought_in_vain(sites: Sites, slot: Slot, name: str, value: str) -> bool:
    """Does the `if` around this place look for the value in a set of theirs that never grows?"""
    test = sites.code(slot.parent.test) if isinstance(slot.parent, ast.If) else ""
    changes = (node for node in sites.statements if changed_by(node) == name)
    return f"{value} not in {name}" in test and not any(map(sites.loops_around, changes))


def _feeds_loop_test(sites: Sites, slot: Slot, node: Any) -> bool:
    test = slot.parent.test if isinstance(slot.parent, ast.While) and not slot.after else None
    return bool(test) and changed_by(node) in map(ast.unparse, ast.walk(test))  # type: ignore[arg-type]


def _updates(sites: Sites, slot: Slot) -> Iterator[Edit]:
    """At the end of an `if`: a flag that turns over, or a best value so far that moves on."""
    if slot.after or not isinstance(slot.parent, ast.If):
        return
    stores = [node for node in sites.statements if isinstance(node, ast.Assign)]
    flags = {changed_by(node) for node in stores if sites.kinds(node.value) == {"bool"}}
    steps = [(flag, value) for flag in sorted(flags) for value in ("False", "True")]
    for test in [n for n in ast.walk(slot.parent.test) if isinstance(n, ast.Compare)]:
        sides = test.left, test.comparators[0]
        steps += [(a.id, sites.code(b)) for a, b in (sides, sides[::-1]) if isinstance(a, ast.Name)]
    for target, value in steps:
        yield sites.insert(1.7, "missing-step", slot, f"{target} = {value}", target)


def branches_of(choice: Any) -> list[Any]:
    """An `if` and its `elif`s, if it has no `else`."""
    if not isinstance(choice, ast.If):
        return []
    if not choice.orelse:
        return [choice]
    rest = branches_of(choice.orelse[0]) if len(choice.orelse) == 1 else []
    return [choice, *rest] if rest else []


def _another_branch(sites: Sites, slot: Slot) -> Iterator[Edit]:
    """One more branch like the others, for a member of an enum that has none."""
    branches = branches_of(slot.before)
    last = branches[-1] if branches else None
    if not (last and isinstance(last.test, ast.Compare)):
        return
    bodies = [sites.code(branch.body[0]) for branch in branches if len(branch.body) == 1]
    bodies += with_other_members(sites, last.body[0])
    for test, body in product(with_other_members(sites, last.test), dict.fromkeys(bodies)):
        edit = sites.insert(0.6, "missing-case", slot, f"elif {test}:\n    {body}")
        yield edit._replace(node=last.body[-1], slot=None)


def _own_guards(sites: Sites, slot: Slot, names: list[str]) -> Iterator[Edit]:
    """A step that should happen only for an item that is, or is not, in a container."""
    node, kinds = slot.after, sites.recording.kinds
    if (
        isinstance(node, ast.Expr | ast.AugAssign | ast.Assign)
        and slot.before is None
        and sites.loops_around(node)
    ):
        used = {getattr(part, "id", "") for part in ast.walk(node)}
        items = [n for n in names if n in used and not kinds.get(n, set()) & {"list", "set"}]
        items += [f"({a}, {b})" for a, b in sites.pairs_at(node) if a in used]
        holders = [n for n in names if kinds.get(n, set()) & {"list", "set"}]
        for item, word, holder in product(items, ("not in", "in"), holders):
            yield sites.guard(2.0, node, f"{item} {word} {holder}")
