"""Interview take-homes.

`setting` turns a seed into a task and its key. `grading` reads only the key, so a later release
grades an old task as it was set.
"""
