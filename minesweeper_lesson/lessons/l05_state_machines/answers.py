"""Lesson 05's references that the game does not run."""


def turnstile_light(events: list[str]) -> str:
    """Return the light that a new turnstile shows after these events."""
    table = {
        ("locked", "coin"): "paid",
        ("locked", "push"): "warned",
        ("warned", "coin"): "paid",
        ("warned", "push"): "alarm",
        ("paid", "push"): "locked",
        ("alarm", "key"): "locked",
    }
    lights = {"locked": "red", "warned": "red", "paid": "green", "alarm": "flashing"}
    state = "locked"
    for event in events:
        state = table.get((state, event), state)
    return lights[state]
