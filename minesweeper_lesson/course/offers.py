"""The buttons that a course puts on a verdict: Hint, and Compare with ours."""

from functools import partial

from ..curriculum.course import Course
from ..language import N_, _
from ..render.message import Block, Code, Message
from ..widgets.offer import Offer, Reply
from .help import next_rung, note_solution_seen, reveal, warning_before
from .session import Rung

_LABELS = {
    Rung.WORDS: N_("Next hint"),
    Rung.LINES: N_("Show the solution's lines, out of order"),
    Rung.SOLUTION: N_("Show the solution"),
}


def hint_offer(course: Course, name: str) -> Offer:
    """It always starts in words. Each further button gives just what its label says."""
    advice = _('For help, run `hint("{name}")` in a code cell.').format(name=name)
    return Offer(_("Hint"), partial(_shown, course, name, Rung.WORDS), advice)


def compare_offer(course: Course, name: str, theirs: str) -> Offer:
    """`theirs` is the text of an answer that has passed."""

    def compared() -> Reply:
        remark = _("Both pass. Where they differ, which is easier to read?")
        ours: list[Block] = [
            Code(course.solution_to_paste(name)),
            remark,
            *note_solution_seen(name),
        ]
        return Reply([Message(_("Yours"), [Code(theirs)]), Message(_("Ours"), ours)])

    def asked() -> Reply:
        # A pass that could not be saved has not tested anyone out yet.
        if warning := warning_before(course, name, Rung.SOLUTION):
            return Reply([warning], [Offer(_("Show it anyway"), compared)])
        return compared()

    return Offer(_("Compare with ours"), asked)


def _asked(course: Course, name: str, rung: Rung) -> Reply:
    if warning := warning_before(course, name, rung):
        decline = Offer(_("Keep trying"), partial(_shown, course, name, Rung.WORDS))
        accept = Offer(_("Show it anyway"), partial(_shown, course, name, rung))
        return Reply([warning], [decline, accept])
    return _shown(course, name, rung)


def _shown(course: Course, name: str, rung: Rung) -> Reply:
    message = reveal(course, name, rung)
    if rung is Rung.SOLUTION:
        return Reply([message])
    following = next_rung(course, name)
    further = Offer(_(_LABELS[following]), partial(_asked, course, name, following))
    return Reply([message], [further])
