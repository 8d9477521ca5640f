"""Making a ranker of what a Python program has: an instance, a function or a DataFrame."""

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.remote import permit_services
from cqarank.rankers.given.function import Function
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.given.trained import Trained


def own_ranker(given: object, name: str = "") -> Ranker:
    """Make a member of `given`. A ranker is copied, since a system sets its members' options."""
    if isinstance(given, type):
        raise InputError(f"{given.__name__} is a class; give an instance, as {given.__name__}()")
    if isinstance(given, Ranker) and not given.trained_:
        return given.clone().called(name or given.alias_)
    if isinstance(given, Ranker):
        # A model's file may hold a service's URL. Passing the model is no consent to send it text.
        permit_services([given], [], named=False)
        return Trained(inner=given).called(name or "model")
    if callable(given):
        own = getattr(getattr(given, "func", given), "__name__", type(given).__name__)
        return Function(function=given).called(name or own.strip("<>"))
    import pandas as pd

    from cqarank.formats.frames import scores_of_frame

    if isinstance(given, pd.DataFrame):
        member = RunFile(name=name or "scores")
        member.kept_ = scores_of_frame(given, f"the DataFrame {member.name!r}")
        return member.called(member.name)
    raise InputError(
        f"a {type(given).__name__} is no ranker; give a spec, a preset's name, a Ranker, a "
        "function of the pairs, or a DataFrame of their ids and scores"
    )
