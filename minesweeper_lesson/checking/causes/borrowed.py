"""Changes that take a piece of the reference, and put it in the learner's variable names."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from os.path import commonprefix
from typing import Any

from .additions import branches_of
from .edit import JUMPS, LOOPS, Edit, Sites, Slot, is_print
from .program import changed_by
from .suspicion import Suspicion
from .translation import Translator, callee


def borrowed_edits(theirs: Sites, ours: Sites, suspicion: Suspicion) -> Iterator[Edit]:
    translate = Translator(theirs, ours, suspicion)
    for node in theirs.expressions:
        if theirs.statement_of(node) in theirs.reached:
            yield from _replacements(translate, node)
    for slot in theirs.open_slots:
        for model in translate.models(slot.before or slot.after, ours.statements):
            yield from _insertions(translate, slot, model)
    for node in theirs.statements:
        if node in theirs.reached and theirs.function_of(node):
            yield from _statement_replacements(translate, node)


def _replacements(translate: Translator, node: Any) -> Iterator[Edit]:
    theirs, ours = translate.theirs, translate.ours
    role, code = translate.role(theirs, node), theirs.code(node)
    if isinstance(theirs.parent[node], ast.JoinedStr):
        return
    for model in translate.models(node, ours.expressions):
        is_alike = bool(theirs.kinds(node) & ours.kinds(model)) or not theirs.kinds(node)
        if isinstance(node, ast.Dict) and isinstance(model, ast.Dict):
            yield from _missing_rows(translate, node, model)
        if _share(ours, model) > 0.7 and _share(theirs, node) < 0.6:
            continue  # The whole reference would do the work, whatever stands around it.
        if callee(node) and callee(node) == callee(model):
            cost, kind = 2.0, "wrong-call"
        elif isinstance(node, ast.Constant | ast.Name) and _is_constant(ours, model):
            if not (is_alike and _is_constant(theirs, node)):
                continue
            cost, kind = 1.6, "wrong-value"
        elif role and role == translate.role(ours, model) and not isinstance(model, ast.Dict):
            kind = {"test": "wrong-test", "loop": "wrong-loop"}.get(str(role), "wrong-value")
            cost = 2.4 if role != "value" else 2.5 if is_alike else 3.0
            cost -= 0.3 * isinstance(role, tuple)
        else:
            continue
        for doubt, new in translate(model, node):
            bracketed = f"({new})" if isinstance(model, ast.BoolOp | ast.IfExp) else new
            doubt -= translate.bonus(model) * (0.3 if cost < 2 else 0.8)
            if _keeps_the_rest(theirs, node, new):
                yield theirs.put(cost + doubt + len(code) / 400, kind, node, bracketed)
                if role == "test":
                    yield theirs.put(cost + doubt + 0.1, kind, node, f"not ({new})")
            is_whole = not isinstance(theirs.parent[node], ast.BoolOp | ast.UnaryOp)
            is_whole = is_whole and not isinstance(node, ast.Name) and _share(ours, model) <= 0.7
            if (
                role == "test" == translate.role(ours, model)
                and is_whole
                and not isinstance(model, ast.Name)
            ):
                for joined in product(("and", "or"), (bracketed, f"not ({new})")):
                    both = " ".join([theirs.atom(node), *joined])
                    yield theirs.put(
                        2.45 + doubt + _in_loop_for_nothing(theirs, node, new),
                        "incomplete-test",
                        node,
                        both,
                    )


def _share(sites: Sites, node: Any) -> float:
    """How much of all the program's expressions this one is."""
    return len(sites.inside(node)) / max(1, len(sites.expressions))


def _in_loop_for_nothing(sites: Sites, node: Any, test: str) -> float:
    """A test that reads only parameters belongs before the loop."""
    function = sites.function_of(node)
    own = (
        sites.variables(function).keys() - {a.arg for a in function.args.args}
        if function
        else set()
    )
    return 0.5 * bool(sites.loops_around(node) and not own & set(re.findall(r"\w+", test)))


def _is_constant(sites: Sites, node: Any) -> bool:
    is_text = isinstance(node, ast.Constant) and type(sites.parent[node]) is not ast.JoinedStr
    return is_text or (isinstance(node, ast.Name) and node.id.isupper())


def _keeps_the_rest(sites: Sites, node: Any, new: str) -> bool:
    """A change must not get by without what the learner's other lines work out."""
    needed = _needed_in(sites, node)
    return not needed or needed <= set(re.findall(r"\w+", new))


@lru_cache(maxsize=256)
def _needed_in(sites: Sites, node: Any) -> set[str]:
    inside, function = set(ast.walk(node)), sites.function_of(node)
    if function is None:
        return set()
    reads = [n for n in ast.walk(function) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load]
    own = sites.variables(function).keys() - {argument.arg for argument in function.args.args}
    here = own & {n.id for n in reads if n in inside}
    if isinstance(sites.statement_of(node), ast.Return):
        return here
    used_elsewhere = {
        n.id for n in reads if n not in inside and changed_by(sites.statement_of(n)) != n.id
    }
    worked_out = {changed_by(statement) for statement in sites.statements}
    return (here & worked_out) - used_elsewhere


def _missing_rows(translate: Translator, node: ast.Dict, model: ast.Dict) -> Iterator[Edit]:
    theirs = translate.theirs
    keys = [ast.unparse(key) for key in node.keys if key]
    pairs = zip(model.keys, model.values, strict=True)
    rows = [
        f"{ast.unparse(k)}: {ast.unparse(v)}" for k, v in pairs if k and ast.unparse(k) not in keys
    ]
    if keys and rows:
        end = theirs.span(node.values[-1])[1]
        new = "".join(f", {row}" for row in rows)
        likeness = [len(commonprefix([key, rows[0]])) for key in keys]
        nearest = node.keys[max(range(len(keys)), key=lambda at: (likeness[at], at))]
        yield Edit(1.0, "missing-row", nearest, ((end, end, new),))


def _insertions(translate: Translator, slot: Slot, model: Any) -> Iterator[Edit]:
    theirs, ours = translate.theirs, translate.ours
    near = slot.before or slot.after
    line = slot.before.end_lineno if slot.before else slot.parent.lineno
    if not ours.function_of(model) or isinstance(model, ast.FunctionDef):
        return
    loops = [n for n in [slot.parent] if isinstance(n, LOOPS)] + theirs.loops_around(slot.parent)
    doubt = 0.1 * abs(len(loops) - len(ours.loops_around(model)))
    doubt += 0.15 * min(2, max(0, len(theirs.around(near)) - len(ours.around(model))))
    doubt += 0.05 * (not _follows_alike(translate, slot, model))
    if isinstance(model, ast.If):
        yield from _guards(translate, slot, model, doubt, bool(loops))
    if isinstance(model, ast.Return) and model.value:
        yield from _missing_else(translate, slot, model.value)
    if (isinstance(model, JUMPS) and slot.after) or model.end_lineno - model.lineno > 3:
        return
    inside = [node for node in ours.statements if model in ours.around(node)]
    is_large_loop = isinstance(model, LOOPS) and 3 * (len(inside) + 1) > len(ours.statements)
    if is_large_loop or _share(ours, model) > 0.7:
        return  # That would be most of the reference, and no small change.
    own_loops = {theirs.code(n.iter) for n in theirs.statements if isinstance(n, ast.For)}
    is_end = isinstance(model, ast.Return) and isinstance(slot.parent, ast.FunctionDef)
    kind = (
        "no-return" if is_end else "missing-case" if isinstance(model, ast.If) else "missing-step"
    )
    for more, code in translate(model, near, line):
        if is_end and not _keeps_the_rest(theirs, slot.parent.body[-1], code):
            continue
        if any(f" in {items}:" in code.partition("\n")[0] for items in own_loops):
            continue  # What is missing belongs in the loop that they have.
        cost = 2.1 + doubt + more + 0.1 * code.count("\n") + 0.3 * (code in theirs.text)
        cost += 0.3 - translate.bonus(model)
        part = ""
        if kind in ("missing-step", "missing-call"):
            kind, part = _what_is_missing(ast.parse(code).body[0])
        yield theirs.insert(cost, kind, slot, code, part)
        if branches_of(slot.before) and "\n" not in code:
            yield theirs.insert(cost - 0.1, kind, slot, f"else:\n    {code}", part)._replace(
                node=slot.before.body[-1], slot=None
            )


def _what_is_missing(statement: Any) -> tuple[str, str]:
    """What the statement changes, or else what it calls."""
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    taken = [changed_by(ast.Expr(call)) for call in calls if callee(call) in ("pop", "popleft")]
    if changed := next(filter(None, taken), changed_by(statement)):
        return "missing-step", changed
    called = [callee(call) for call in calls if callee(call) != "print"]
    if called and isinstance(statement, ast.Expr):
        return "missing-call", called[0]
    return "missing-step", ""


def _missing_else(translate: Translator, slot: Slot, value: Any) -> Iterator[Edit]:
    """Each branch sets one variable, and the last branch is not there."""
    choice = slot.before
    if branches_of(choice) and type(choice.body[-1]) is ast.Assign:
        target = changed_by(choice.body[-1])
        for doubt, code in translate(value, choice, choice.end_lineno or 0):
            new = f"else:\n    {target} = {code}"
            edit = translate.theirs.insert(1.3 + doubt, "missing-step", slot, new, target)
            yield edit._replace(node=Slot(slot.parent, choice, None, 0, "").anchor)


def _follows_alike(translate: Translator, slot: Slot, model: Any) -> bool:
    """Does the same kind of statement come before it here as in the reference?"""
    before = next((s.before for s in translate.ours.slots if s.after is model), None)
    kinds = [(type(node), callee(getattr(node, "value", None))) for node in (before, slot.before)]
    changes = [changed_by(node) for node in (before, slot.before)]
    return kinds[0] == kinds[1] and (changes[0] == changes[1] or "." not in changes[0])


def _guards(
    translate: Translator, slot: Slot, model: ast.If, doubt: float, in_loop: bool
) -> Iterator[Edit]:
    """The reference's test, as a way out, or around the statement that follows."""
    theirs, near = translate.theirs, slot.before or slot.after
    line = slot.before.end_lineno if slot.before else slot.parent.lineno
    if slot.after is None:
        return
    returns = [n for n in translate.ours.statements if isinstance(n, ast.Return)]
    plain = [ast.unparse(n) for n in returns if not n.value or len(ast.unparse(n.value)) < 6]
    exits = ["continue"] if in_loop and not slot.before else []
    if not in_loop and (not slot.before or isinstance(slot.parent, ast.FunctionDef)):
        exits = list(dict.fromkeys(["return", "return []", *plain]))
    for test in [model.test, *getattr(model.test, "values", [])]:
        for more, code in translate(test, near, line)[:3]:
            for condition in (code, f"not ({code})"):
                cost = (
                    2.5
                    + doubt
                    + more
                    - 0.6 * translate.bonus(model)
                    + 0.15 * bool(slot.before or in_loop)
                )
                cost += _in_loop_for_nothing(theirs, slot.after, code)
                for exit in exits:
                    edit = theirs.insert(cost, "missing-case", slot, f"if {condition}:\n    {exit}")
                    yield edit._replace(node=slot.after)
                if not is_print(slot.after) and not isinstance(slot.after, ast.Assign | JUMPS):
                    yield theirs.guard(cost + 0.2, slot.after, condition)


def _statement_replacements(translate: Translator, node: Any) -> Iterator[Edit]:
    theirs = translate.theirs
    simple = ast.Expr | ast.Assign | ast.AugAssign | ast.Pass | ast.Raise
    if isinstance(node, simple):
        for model in translate.models(node, translate.ours.statements):
            if isinstance(model, simple) and translate.ours.function_of(model):
                for doubt, code in translate(model, node):
                    is_alike = type(node) is type(model) or changed_by(node) == changed_by(model)
                    cost = (
                        (2.2 if is_alike else 2.9) + 0.5 * is_print(node) - translate.bonus(model)
                    )
                    if _keeps_the_rest(theirs, node, code):
                        yield theirs.put(cost + doubt, "wrong-step", node, code)
