"""The one exception for bad input."""


class Error(ValueError):
    """A value, file or name that cannot be used.

    `key` is the scene key at fault, such as "ball.2.radius", or empty if there is none.
    """

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key
