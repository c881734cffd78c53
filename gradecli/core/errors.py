"""The one exception that users are meant to see."""


class GradeError(Exception):
    """Something the user can put right. The message says what is wrong and what to do."""


class GradeWarning(UserWarning):
    """The command did its work, but perhaps not on what the user meant. It is shown last, so that it is seen."""
