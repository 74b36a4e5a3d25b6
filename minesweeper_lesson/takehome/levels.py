"""The levels, and what each skill is worth. The command line imports this, so it stays light."""

POINTS = {
    "junior": {"algorithms": 40, "rules": 15, "widgets": 20, "encapsulation": 10, "errors": 15},
    "mid": {
        "algorithms": 20,
        "rules": 20,
        "widgets": 15,
        "encapsulation": 10,
        "errors": 15,
        "debugging": 8,
        "testing": 12,
    },
    "senior": {
        "algorithms": 12,
        "rules": 15,
        "widgets": 12,
        "encapsulation": 10,
        "errors": 10,
        "debugging": 6,
        "testing": 10,
        "scale": 10,
        "deduction": 15,
    },
}

SKILLS = {
    "algorithms": "Algorithms",
    "rules": "Game rules",
    "widgets": "Widgets and events",
    "encapsulation": "Encapsulation",
    "errors": "Error handling",
    "debugging": "Debugging",
    "testing": "Testing",
    "scale": "Scale",
    "deduction": "Deduction",
}
