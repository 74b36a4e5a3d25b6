"""Best times in a file, as lesson 11 keeps them."""

import json
from pathlib import Path

Times = dict[str, float]  # level: seconds


def save_times(path: Path, times: Times) -> None:
    """Write the times to the file. If that fails halfway, the old file is still whole."""
    draft = path.with_name(path.name + ".draft")
    draft.write_text(json.dumps(times), encoding="utf-8")
    draft.replace(path)


def is_times(value: object) -> bool:
    """Return True if the value is a dictionary that holds only numbers from 0 up."""
    if not isinstance(value, dict):
        return False
    for seconds in value.values():
        is_time = type(seconds) in (int, float) and seconds >= 0
        if not is_time:
            return False
    return True


def set_aside(path: Path) -> Path:
    """Rename the file to NAME.damaged1, or the next such name that is free. Return that path."""
    number = 1
    while path.with_name(f"{path.name}.damaged{number}").exists():
        number += 1
    new_path = path.with_name(f"{path.name}.damaged{number}")
    path.replace(new_path)
    return new_path


def load_times(path: Path) -> Times:
    """Return the times in the file, or {} if it is missing or damaged. Set a damaged one aside."""
    try:
        times: Times = json.loads(path.read_bytes())
        if is_times(times):
            return times
    except FileNotFoundError:
        return {}
    except ValueError:
        pass  # It is not JSON.
    print("The best times were damaged. The file is kept as", set_aside(path).name)
    return {}


def record_time(path: Path, level: str, seconds: float) -> bool:
    """Save the time if it is the level's first or fastest. Return True if so, and False if not."""
    times = load_times(path)
    if level in times and times[level] <= seconds:
        return False
    times[level] = seconds
    save_times(path, times)
    return True
