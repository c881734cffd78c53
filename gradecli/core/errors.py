"""The one exception that users are meant to see."""


class GradeError(Exception):
    """Something the user can put right. The message says what is wrong and what to do."""
