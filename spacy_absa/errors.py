"""The error for problems that the user can put right."""


class AbsaError(ValueError):
    """Bad input or a pipeline that lacks something. The message names the cause and the cure."""
