"""A trial's report, for the Setup page and the command line."""

from typing import Literal

from typing_extensions import TypedDict

from judge.setup.trial import Layout, RecordTrial


class Tried(TypedDict):
    name: str
    standing: Literal["will do", "will not do", "not judged"]
    remarks: list[str]


class TrialReport(TypedDict):
    layout: Layout
    passed: bool
    outcome: str
    subjects: list[Tried]


def trial_view(trial: RecordTrial) -> TrialReport:
    outcome = f"{trial.outcome.capitalize()}."
    if trial.failed == ["paper"] and not trial.untried:
        outcome = "The paper will not do for both sides. Booklets can be printed on one side."
    elif not trial.passed:
        outcome += " Make the changes, and try again."
    remarks = sorted(trial.remarks, key=lambda it: not it.serious)
    return {
        "layout": trial.layout,
        "passed": trial.passed,
        "outcome": outcome,
        "subjects": [
            {
                "name": subject.capitalize(),
                "standing": trial.standing(subject),
                "remarks": [it.words for it in remarks if it.subject == subject],
            }
            for subject in trial.subjects
        ],
    }
