"""Two state machines: the mark on a cell, and the game as a whole."""

from enum import StrEnum

from .grid import Cell


class Mark(StrEnum):
    """What the player has put on a covered cell. The value is its symbol in the view."""

    NONE = "#"
    FLAG = "F"
    QUESTION = "?"


class State(StrEnum):
    """Where a game is, between its start and its end."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Event(StrEnum):
    """What came of a move that opened cells."""

    SAFE = "safe"
    CLEARED = "cleared"
    HIT_MINE = "hit mine"


def next_mark(mark: Mark) -> Mark:
    """Return the mark that follows this one: none, flag, question, and none again."""
    table = {
        Mark.NONE: Mark.FLAG,
        Mark.FLAG: Mark.QUESTION,
        Mark.QUESTION: Mark.NONE,
    }
    return table[mark]


def mark_at(cell: Cell, flags: set[Cell], questions: set[Cell]) -> Mark:
    """Return the mark that this cell carries."""
    if cell in flags:
        return Mark.FLAG
    if cell in questions:
        return Mark.QUESTION
    return Mark.NONE


def mark_cell(cell: Cell, revealed: set[Cell], flags: set[Cell], questions: set[Cell]) -> None:
    """Give a covered cell its next mark, by changing `flags` and `questions`."""
    if cell in revealed:
        return
    mark = next_mark(mark_at(cell, flags, questions))
    flags.discard(cell)
    questions.discard(cell)
    if mark == Mark.FLAG:
        flags.add(cell)
    elif mark == Mark.QUESTION:
        questions.add(cell)


def next_state(state: State, event: Event) -> State:
    """Return the state of the game after this event. A finished game stays as it is."""
    table = {
        (State.READY, Event.SAFE): State.PLAYING,
        (State.READY, Event.CLEARED): State.WON,
        (State.READY, Event.HIT_MINE): State.LOST,
        (State.PLAYING, Event.CLEARED): State.WON,
        (State.PLAYING, Event.HIT_MINE): State.LOST,
    }
    return table.get((state, event), state)


def judge_move(opened: list[Cell], revealed: set[Cell], mines: set[Cell], safe_total: int) -> Event:
    """Return the Event for a move that opened the cells in `opened`.

    They are already in `revealed`. The board has `safe_total` cells with no mine.
    """
    for cell in opened:
        if cell in mines:
            return Event.HIT_MINE
    if len(revealed) == safe_total:
        return Event.CLEARED
    return Event.SAFE
