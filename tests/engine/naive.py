"""The rules again, written slowly and with whole-board scans. It shares no code with the engine."""


class NaiveGame:
    def __init__(self, layout, rules):
        self.rules = rules
        self.rows, self.cols = len(layout), len(layout[0])
        self.cells = [(r, c) for r in range(self.rows) for c in range(self.cols)]
        self.mines = {(r, c) for r, c in self.cells if layout[r][c] == "*"}
        self.shown = dict.fromkeys(self.cells, "#")

    def around(self, cell):
        return [o for o in self.cells if max(abs(o[0] - cell[0]), abs(o[1] - cell[1])) == 1]

    def number(self, cell):
        return sum(other in self.mines for other in self.around(cell))

    @property
    def state(self):
        opened = {cell for cell in self.cells if self.shown[cell] == "open"}
        flagged = all(self.shown[mine] == "F" for mine in self.mines)
        if opened & self.mines:
            return "lost"
        if opened == set(self.cells) - self.mines and (flagged or not self.rules.win_needs_flags):
            return "won"
        return "playing" if opened else "ready"

    @property
    def mines_left(self):
        flags = list(self.shown.values()).count("F")
        return 0 if self.state == "won" else len(self.mines) - flags

    def move(self, kind, cell):
        if self.state in ("won", "lost"):
            return
        if kind == "reveal":
            self.open(cell)
        elif kind == "mark":
            after_flag = "?" if self.rules.question_marks else "#"
            cycle = {"#": "F", "F": after_flag, "?": "#", "open": "open"}
            self.shown[cell] = cycle[self.shown[cell]]
        elif self.shown[cell] == "open":
            flags = sum(self.shown[other] == "F" for other in self.around(cell))
            for other in self.around(cell) if flags == self.number(cell) else []:
                self.open(other)

    def open(self, cell):
        if self.shown[cell] in ("#", "?"):
            self.shown[cell] = "open"
            if cell not in self.mines and self.number(cell) == 0:
                for other in self.around(cell):
                    self.open(other)

    def symbol(self, cell, state):
        shown, mine = self.shown[cell], cell in self.mines
        if shown == "open":
            return "X" if mine else str(self.number(cell))
        if state == "lost" and shown == "F":
            return "F" if mine else "!"
        if mine and state in ("won", "lost"):
            return "F" if state == "won" else "*"
        return shown

    def view(self):
        state = self.state
        return [
            "".join(self.symbol((r, c), state) for c in range(self.cols)) for r in range(self.rows)
        ]
