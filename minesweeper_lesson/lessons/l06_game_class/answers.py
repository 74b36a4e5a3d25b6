"""The references of lesson 06's second part that the game does not run."""


class WordGame:
    """One game of guessing a secret word, a letter at a time."""

    def __init__(self, word: str, lives: int) -> None:
        self._word = word
        self._guessed: set[str] = set()
        self.lives = lives

    @property
    def state(self) -> str:
        if self.lives == 0:
            return "lost"
        for letter in self._word:
            if letter not in self._guessed:
                return "playing"
        return "won"

    def guess(self, letter: str) -> None:
        if len(letter) != 1:
            raise ValueError(f"a guess must be one letter, not '{letter}'")
        if self.state != "playing" or letter in self._guessed:
            return
        self._guessed.add(letter)
        if letter not in self._word:
            self.lives -= 1

    def view(self) -> str:
        shown = ""
        for letter in self._word:
            if letter in self._guessed or self.state == "lost":
                shown += letter
            else:
                shown += "-"
        return shown
