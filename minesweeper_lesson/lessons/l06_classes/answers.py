"""The references of lesson 06's first part that the game does not run."""


class CarPark:
    """A car park with numbered spaces."""

    def __init__(self, spaces: int) -> None:
        self.cars: list[str | None] = [None] * spaces

    def free(self) -> int:
        count = 0
        for car in self.cars:
            if car is None:
                count += 1
        return count

    def enter(self, car: str) -> int:
        for space in range(len(self.cars)):
            if self.cars[space] is None:
                self.cars[space] = car
                return space
        raise ValueError(f"there is no space for {car}")

    def leave(self, car: str) -> None:
        for space in range(len(self.cars)):
            if self.cars[space] == car:
                self.cars[space] = None
                return
        raise ValueError(f"{car} is not here")
