"""Training, applying, scoring and comparing classifiers of question types."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.typed_questions.hierarchies import read_ancestors
from cqarank.formats.typed_questions.predicted_types import Prediction
from cqarank.formats.typed_questions.questions import Layout, Question, read_questions
from cqarank.progress import track
from cqarank.qtypes.classifier import Training
from cqarank.qtypes.hierarchy import Hierarchy
from cqarank.qtypes.model import TYPE_MODEL, TypeModel, ranked_labels
from cqarank.qtypes.scoring import TypeScores, score_types
from cqarank.storage.encodings import Encodings
from cqarank.storage.folders import load_folder, save_folder
from cqarank.storage.reading import PathLike
from cqarank.text.normalise import normalise

COMPARED = ("svm", "polynomial", "string", "bayes", "regression", "logistic")


def read_hierarchy(path: PathLike | None, encoding: Encodings = None) -> Hierarchy | None:
    return None if path is None else Hierarchy(read_ancestors(path, encoding))


def read_labelled(
    paths: PathLike | Iterable[PathLike], layout: Layout | None = None
) -> list[Question]:
    files = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [q for path in files for q in read_questions(path, layout or Layout(), labelled=True)]


def save_type_model(model: TypeModel, folder: PathLike) -> None:
    save_folder(model, folder, TYPE_MODEL)


def load_type_model(folder: PathLike) -> TypeModel:
    return load_folder(TypeModel, folder, TYPE_MODEL)


def train_types(
    questions: Sequence[Question],
    training: Training | None = None,
    hierarchy: Hierarchy | None = None,
) -> TypeModel:
    return TypeModel.train(_examples(questions, hierarchy), training or Training(), hierarchy)


def evaluate_types(
    model: TypeModel, questions: Sequence[Question], hierarchy: Hierarchy | None = None
) -> TypeScores:
    """The hierarchy is the model's own, unless one is given."""
    hierarchy, known = hierarchy or model.hierarchy, set(model.labels)
    _check_types(questions, hierarchy)
    _count(
        "labels that the model never saw, which count as wrong",
        (label for each in questions for label in each.labels if label not in known),
    )
    if model.types and not model.ranked:
        unseen = (name for each in questions for name in each.types if name not in model.types)
        _count("fine classes that the model never saw, which count as wrong", unseen)
    return score_types(questions, model.predict([each.text for each in questions]), hierarchy)


def compare_learners(
    questions: Sequence[Question],
    learners: Sequence[str] = COMPARED,
    folds: int = 10,
    seed: int = 0,
    hierarchy: Hierarchy | None = None,
    *,
    fine: bool = False,
) -> dict[str, TypeScores]:
    """Cross-validate each learner on the same folds: on the labels, or with their types too."""
    if not (fine or hierarchy):
        questions = [each._replace(types=()) for each in questions]
    trainings = {learner: Training(learner, seed=seed) for learner in learners}
    examples = _examples(questions, hierarchy)
    fold_of = _stratified_folds(examples, folds, seed)
    predictions: dict[str, dict[int, Prediction]] = {learner: {} for learner in learners}
    rounds = [(learner, fold) for learner in trainings for fold in range(folds)]
    for learner, fold in track(rounds, "Folds"):
        seen = [examples[row] for row in np.flatnonzero(fold_of != fold)]
        if len({(each.labels, each.types) for each in seen}) < 2:
            raise InputError("a fold has only one class to learn from; add questions of the others")
        model = TypeModel.train(seen, trainings[learner], hierarchy)
        rows = np.flatnonzero(fold_of == fold).tolist()
        found = model.predict([examples[row].text for row in rows])
        predictions[learner].update(zip(rows, found, strict=True))
    return {
        learner: score_types(examples, [found[row] for row in sorted(found)], hierarchy)
        for learner, found in predictions.items()
    }


def _examples(questions: Sequence[Question], hierarchy: Hierarchy | None) -> list[Question]:
    """The questions to train on, without repeats of the same text with the same labels."""
    distinct = {(q.text, frozenset(q.labels), frozenset(q.types)): q for q in questions}
    if repeats := len(questions) - len(distinct):
        warn(f"repeats of a question with the same answer, left out: {repeats:,}")
    if any(q.types for q in questions) and (several := [q.id for q in questions if q.labels[1:]]):
        raise InputError(
            f"question {several[0]} has several labels, and so none to put types below; keep one, "
            "or learn the labels alone with --label-column"
        )
    labels = sorted({label for each in questions for label in each.labels})
    plain = {label: normalise(label).rstrip(".") for label in labels}
    spellings = Counter(plain.values())
    if alike := [label for label in labels if spellings[plain[label]] > 1]:
        warn(f"labels that differ only in spelling are separate classes: {some(alike)}")
    examples = list(distinct.values())
    _check_types(examples, hierarchy)
    return examples


def _check_types(questions: Sequence[Question], hierarchy: Hierarchy | None) -> None:
    ranked = ranked_labels(questions, hierarchy)
    if hierarchy is None:
        if ranked:
            warn("without --hierarchy, types are ranked by probability and have no NDCG")
        return
    below = [each for each in questions if each.labels[0] in ranked]
    if not below:
        warn("no question has a type that is in the hierarchy")
    unknown = (name for each in below for name in each.types if name not in hierarchy.ancestors)
    _count("types that are not in the hierarchy, ignored", unknown)
    _count(
        "questions with no known type, of which only the label counts",
        (str(each.id) for each in below if not hierarchy.most_specific(each.types)),
    )


def _count(what: str, names: Iterable[str]) -> None:
    if counts := Counter(names):
        warn(f"{what}: {counts.total():,} ({some(counts)})")


def _stratified_folds(questions: Sequence[Question], folds: int, seed: int) -> Ints:
    """A fold for each question. Each class is spread evenly, and copies of a text stay together."""
    answers = {each.text: (sorted(each.labels), each.types) for each in questions}
    if not 2 <= folds <= len(answers):
        cause = f"{plural(len(answers), 'question')} cannot make {plural(folds, 'fold')}"
        raise InputError(f"{cause}; add questions or change --folds")
    sizes = Counter(name for each in questions for name in {*each.labels, *each.types})
    if rare := [f"{name} ({size})" for name, size in sorted(sizes.items()) if size < folds]:
        warn(f"classes with fewer examples than folds: {len(rare):,}, namely {some(rare)}")
    texts = list(answers)
    shuffled = [texts[place] for place in np.random.default_rng(seed).permutation(len(texts))]
    fold_of = {text: n % folds for n, text in enumerate(sorted(shuffled, key=answers.__getitem__))}
    return np.array([fold_of[each.text] for each in questions])
