"""A step that never happens, and a parameter that is never used."""

import ast
from types import FrameType, ModuleType
from typing import Any

from ...language import _
from ..verdict import Cause
from .analysis import Analysis
from .experiments import Experiments
from .known import same_outcome
from .program import Program
from .recording import expressions_of
from .telling import place_of

_SAMPLE = 12  # cases


def missing_call(
    analysis: Analysis, experiments: Experiments, reference: Program | None
) -> Cause | None:
    """A call that the reference makes in the failing case, and the answer never does.

    It counts if the exercise says that it is needed, or if without it the reference gives just what
    the answer gives.
    """
    if reference is None or analysis.recording.is_cut or experiments.failure.fault:
        return None
    ours = Analysis(experiments.record(reference, [experiments.failure.case]))
    theirs = _names_called(analysis)
    for statement in ours.statements:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if not isinstance(call, ast.Call) or statement not in ours.reached:
            continue
        name = _name_of(call)
        if name in theirs or not _is_shared(ours, call):
            continue
        without = reference.changed([(*ours.span(statement), "pass")])
        is_needed = name in experiments.runner.exercise.must_call
        if is_needed or _gives_the_same(without, experiments):
            text = _("In this case, your code never calls `{name}`.").format(name=name)
            return Cause("missing-call", text, text)
    return None


def _name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


def _names_called(analysis: Analysis) -> set[str]:
    """In the failing case. A function that is handed on may be called under another name."""
    nodes = [
        node for visit in analysis.recording.visits for node in expressions_of(visit.statement)
    ]
    names = [getattr(node, "attr", getattr(node, "id", "")) for node in nodes]
    return {str(name) for name in names}


def _is_shared(ours: Analysis, call: ast.Call) -> bool:
    """Is it a name that the learner knows too, and not the reference's own helper or container?"""
    if isinstance(call.func, ast.Attribute):
        is_container = ours.kinds(call.func.value) & {"list", "set", "dict", "deque"}
        is_own_method = ours.code(call.func.value) == "self" and call.func.attr.startswith("_")
        return not is_container and (not is_own_method or call.func.attr in ours.program.given)
    function = ours.function_of(call)
    inner = [node.name for node in ours.statements if isinstance(node, ast.FunctionDef)]
    return _name_of(call) not in inner and function is not None


def _gives_the_same(program: Program, experiments: Experiments) -> bool:
    failed = [trial for trial in experiments.trials if not trial.passed]
    passed = [trial for trial in experiments.trials if trial.passed]
    trials = [*failed[:_SAMPLE], *passed[-_SAMPLE:]]
    results = experiments.run(program, [trial.case for trial in trials])
    return all(same_outcome(trial, next(results, trial)) for trial in trials)


def unread_parameter(analysis: Analysis, reference: Program | None) -> Cause | None:
    """A parameter that the reference needs, and that the answer never looks at."""
    theirs, ours = _main_function(analysis.program), reference and _main_function(reference)
    if not (theirs and ours):
        return None
    for own, model in zip(theirs.args.args, ours.args.args, strict=False):
        if own.arg not in _names_in(theirs) and model.arg in _names_in(ours):
            text = _("Your function never reads its parameter `{name}`.").format(name=own.arg)
            return Cause("ignores-parameter", text, _("A parameter is never read."))
    return None


def swapped_parameters(analysis: Analysis, reference: Program | None) -> Cause | None:
    """The learner has changed the order in the `def` line that they were given."""
    theirs, ours = _main_function(analysis.program), reference and _main_function(reference)
    if not (theirs and ours):
        return None
    own, given = ([each.arg for each in function.args.args] for function in (theirs, ours))
    if own == given or sorted(own) != sorted(given):
        return None
    text = _("The values arrive in the order `{order}`. Your `def` line has another order.")
    text = text.format(order=", ".join(given))
    return Cause("swapped-arguments", text, text, place_of(analysis, theirs))


def _main_function(program: Program) -> ast.FunctionDef | None:
    functions = [node for node in program.tree.body if isinstance(node, ast.FunctionDef)]
    return next((node for node in functions if node.name == program.name), None)


def _names_in(function: ast.FunctionDef) -> set[str]:
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}


def value_from_outside(program: Program, experiments: Experiments) -> Cause | None:
    """The failing case reads a widget or other object of the notebook, and leaves its own unused."""
    function, runner, ran = _main_function(program), experiments.runner, set()
    allows = experiments.reach.allows
    if function is None:
        return None
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own = stored | {each.arg for each in function.args.args}
    unused = sorted(own - {name.id for name in names if isinstance(name.ctx, ast.Load)} - {"_"})
    outside = [name for name in names if name.id not in own and name.id not in runner.provided]
    outside = [name for name in outside if not allows([program.namespace.get(name.id)])]
    outside = [name for name in outside if not _is_code(program.namespace[name.id])]
    if not (unused and outside):
        return None

    def note(frame: FrameType, event: str, arg: object) -> None:
        ran.add((frame.f_code.co_filename, frame.f_lineno))

    runner.run(experiments.failure.case, watch=note)
    for name in outside:
        place = program.places[name.lineno - 1]
        if (place.filename, place.number) in ran:
            text = _("`{name}` comes from outside your function. Your own `{own}` is never used.")
            gist = _("The code uses a variable from outside.")
            return Cause("uses-global", text.format(name=name.id, own=unused[0]), gist, place)
    return None


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)
