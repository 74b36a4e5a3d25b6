"""Timing a game. The caller reads the clock, so that tests need not wait."""

from .states import State


class Stopwatch:
    """Measures the time from one start to one stop. `now` is a time in seconds."""

    def __init__(self) -> None:
        """Make a stopwatch that has not started."""
        self.started_at: float | None = None
        self.stopped_at: float | None = None

    def start(self, now: float) -> None:
        """Start at `now`. Do nothing if it was started before."""
        if self.started_at is None:
            self.started_at = now

    def stop(self, now: float) -> None:
        """Stop at `now`. Do nothing if it is not running."""
        if self.started_at is not None and self.stopped_at is None:
            self.stopped_at = now

    def seconds(self, now: float) -> float:
        """Return the seconds measured so far: 0 before the start."""
        if self.started_at is None:
            return 0
        if self.stopped_at is None:
            return now - self.started_at
        return self.stopped_at - self.started_at


def update_clock(stopwatch: Stopwatch, state: State, now: float) -> None:
    """Start or stop the stopwatch, so that it runs only while the state is PLAYING."""
    if state == State.PLAYING:
        stopwatch.start(now)
    else:
        stopwatch.stop(now)
