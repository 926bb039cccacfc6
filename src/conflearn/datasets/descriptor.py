"""A dataset's YAML file. docs/keys.md and the schema are written from this."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    ConfigDict,
    Discriminator,
    Field,
    PrivateAttr,
    Tag,
    model_validator,
)

from conflearn.config import ObserverOptions
from conflearn.datasets.contradictions import contradiction
from conflearn.datasets.design import Differences, NamedStatistic, OurName, Simulation, Task
from conflearn.datasets.files import matching_files
from conflearn.datasets.names import COLUMNS, LETTERS, MODELLED, NAMED, QUESTION, REPORTS, RESPONSES, SCHEDULE
from conflearn.datasets.procedure import Experiment
from conflearn.documents import (
    Caseless,
    Document,
    Nullable,
    Number,
    Pair,
    Range,
    Several,
    Text,
    Whole,
    key,
    merged,
    only_keys,
    read_yaml,
    refuse_unknown,
)
from conflearn.errors import InputError

RowFilter = Annotated[dict[Text, Text | list[Text]], Field(min_length=1)]
Missing = Annotated[
    Annotated[Several[Text], Tag("codes")] | Annotated[dict[str, Several[Text]], Tag("by column")],
    Discriminator(lambda value: "by column" if isinstance(value, Mapping) else "codes"),
]


class ObserverChoice(ObserverOptions):
    model_config = ConfigDict(extra="allow")  # the parameters of a user's learner
    __pydantic_extra__: dict[str, Number] = Field(init=False)

    model: Text | None = key(None, "a learner's name; the task's ideal observer by default")
    statistic: NamedStatistic | None = key(None, "what it learns; the task's statistic by default")

    @model_validator(mode="before")
    @classmethod
    def _parameters_need_a_model(cls, value: Any) -> Any:
        return (
            value
            if isinstance(value, Mapping) and "model" in value
            else refuse_unknown(value, cls.model_fields)
        )

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}

    def without(self, *names: str) -> "ObserverChoice":
        return ObserverChoice(**{name: value for name, value in self.given().items() if name not in names})


class Regressors(Document):
    model: Text | None = key(None, "The learner; the dataset's observer by default")
    parameters: Caseless[Literal["task", "fitted", "posterior"]] = key(
        "task",
        "`task` for those that suit the task, `fitted` for each subject's own, or `posterior` "
        "for a mean over the subject's posterior in a group fit",
    )
    response: Caseless[Literal["estimate", "confidence", "choice", "stimulus_rt"]] | None = key(
        None,
        "What they are fitted to; by default, the first of `estimate`, `confidence`, `choice` and "
        "`stimulus_rt`",
    )
    modelled: Several[Text] | None = key(
        None, "Those that you will put in one model, whose variance inflation is given; all by default"
    )
    desc: Annotated[Text, Field(pattern="^[A-Za-z0-9]+$")] | None = key(
        None, "The label after `desc-` in each file's name; `conflearn` by default"
    )


class GroupFitChoice(Document):
    models: Several[Text] | None = key(
        None, "The learners that are compared; those under `models` by default"
    )
    in_report: bool = key(
        True, "False spares the report the wait, and leaves it without a comparison of learners"
    )
    factors: Nullable[tuple[Text, ...]] = key(
        None, "The groups, conditions and covariates that have effects; all by default, and `[]` for none"
    )
    together: bool = key(False, "Fit all responses together, with one set of the learner's parameters")
    sessions: Text | None = key(None, "A condition whose two levels test reliability, in place of two halves")


class Descriptor(Document):
    title: Text = key("", "For figures and the report")
    credit: Text = key("", "Whose data these are")
    lab: Text = key("", "The group that collected them, so that the replication can count independent groups")
    procedure: Text = key("", "What the subjects did, in a sentence or two for a reader of the reports")
    legend: Text = key("", "What the stimuli, and the levels of any group or condition, stand for")
    notes: Text = key("", "What a reader of the report should know of them")
    finding: Text = key("", "What their authors found, for the report to set beside its own contrasts")
    source: Caseless[Literal["human", "original", "simulated"]] = key(
        "human",
        "`human`, `simulated`, or `original`: the data of the study in `role`, which alone give verdicts",
    )
    role: Caseless[Text] | None = key(
        None,
        "The [published study](verdicts.md#roles) that this one is or repeats, whose observer it then gets",
    )
    control: Text | None = key(None, "The name of the paired control dataset")
    task: Task = key(..., "How the stimuli were drawn")
    observer: ObserverChoice = key(ObserverChoice(), "The observer that responses are compared with")
    models: Several[Text] | None = key(
        None,
        "The learners to fit. A name may end in `_frequency`, `_transitions`, or `_order2` to `_order4`. By "
        "default, the hierarchical, uncoupled and flat models on both statistics; for a mean, "
        "`hierarchical`, `flat` and `delta`",
    )
    response_models: Annotated[dict[str, Text], only_keys(*MODELLED)] = key(
        {},
        "The [response model](fitting.md#response-models) of any response, built in or your own: "
        "`{estimate: sticky}`",
    )
    ranges: dict[Text, dict[Text, Range[Number]]] = key(
        {}, "The range that a fit searches, for a learner or a response model: `{delta: {rate: [0.01, 1]}}`"
    )
    analyses: Several[Text] | None = key(
        None, "[Analyses of your own](extending.md) to run beside the others"
    )
    exclude_below: Nullable[Annotated[Number, Field(ge=-1, le=1)]] = key(
        None, "Exclude subjects whose estimates correlate less than this with the observer's"
    )
    exclude_subjects: Several[Text] = key(
        (), "Exclude these subjects, by their names in the results: `[7, 12]`"
    )
    healthy: dict[OurName, Text] = key(
        {}, "In a study with patients, the group on which the papers' claims are judged: `{group: control}`"
    )
    contrasts: Several[Text] | None = key(
        None, "The measures to [contrast](studies.md#contrasts), where `*` is any text; all by default"
    )
    adjust_for: Several[Text] = key(
        (), "The covariates and groups that those contrasts are [adjusted for](studies.md#contrasts)"
    )
    group_fit: GroupFitChoice = key(GroupFitChoice(), "[The fit of all subjects at once](fitting.md)")
    regressors: Regressors = key(Regressors(), "[For imaging](studies.md#regressors-for-fmri-and-eeg)")
    simulate: Simulation | None = key(
        None,
        "A planned study, with simulated subjects. A `file` then holds [its "
        "sequences](designs.md#your-own-sequences)",
    )
    experiment: Experiment = key(Experiment(), "How that study [runs in a browser](experiment.md)")

    file: Text = key("", "The raw file beside the descriptor, or a [pattern](descriptor.md#files-and-rows)")
    url: Annotated[Text, Field(pattern="^https?://")] | None = key(
        None, "Where `./run public` finds the file"
    )
    sha256: Annotated[Text, Field(pattern="^[0-9a-fA-F]{64}$")] | None = key(None, "The file's checksum")
    simulated_files: Text = key(
        "",
        "For files from the experiment page, a pattern for the names of rehearsals. If the files match it, "
        "`source` is `simulated`",
    )
    encoding: Text = key(
        "utf-8-sig", "Of a text file. The default is UTF-8, with or without a byte-order mark"
    )
    separator: Annotated[Text, Field(min_length=1, max_length=1)] | None = key(
        None, "If the file leaves it unclear"
    )
    decimal: Literal[".", ","] | None = key(None, "The decimal mark, if the file leaves it unclear")
    sheet: Text | None = key(None, "Of a workbook, if several could hold the data")
    variable: Text | None = key(None, "The matrix or struct of a [MAT file](descriptor.md#mat-files)")
    matrix: Caseless[Literal["trials_by_blocks", "blocks_by_trials"]] | None = key(
        None, "`trials_by_blocks` or `blocks_by_trials`, for [text matrices](descriptor.md#text-matrices)"
    )
    where: RowFilter = key({}, "Keep the rows with these values: `{phase: main, group: [a, b]}`")
    rows: Annotated[dict[str, RowFilter], only_keys("stimulus", "estimate", "confidence", "choice")] = key(
        {},
        "Which rows are a `stimulus`, an `estimate`, a `confidence` or a `choice`, [as in "
        "jsPsych](descriptor.md#jspsych)",
    )
    split_subject_runs: bool = key(
        False, "Start a new subject wherever an id comes up anew, or its trials start again in another file"
    )
    renumber_subjects: bool = key(
        False, "Number subjects by first appearance, which keeps ids out of results"
    )
    first_trial: Annotated[Whole, Field(ge=0, le=1)] | None = key(
        None,
        "0 or 1. Needed only for trial numbers in `stored_apart`, or reported positions without a trial "
        "column",
    )

    columns: Annotated[
        dict[str, Nullable[Text | list[Text]]], only_keys(*COLUMNS, *NAMED, QUESTION, "reward", *SCHEDULE)
    ] = key(
        {},
        "The file's name, or its number from 1, for each of [our columns](descriptor.md#columns). `subject` "
        "and `block` may list several",
    )
    stored_apart: Annotated[dict[str, Text], only_keys(*RESPONSES, *NAMED[:3], "change", *REPORTS)] = key(
        {}, "In a MAT file, the trial numbers of responses that are stored for their own trials only"
    )
    conditions: dict[OurName, Text] = key({}, "Labels that vary within subjects, as `our_name: theirs`")
    groups: dict[OurName, Text] = key({}, "Labels that vary between subjects, likewise")
    covariates: dict[OurName, Text] = key({}, "One number a subject, likewise")
    inputs: dict[OurName, Text] = key(
        {},
        "Numbers on each trial, for [a model of your own](extending.md#choices-and-inputs), likewise",
    )
    participants: Text = key(
        "", "A table beside the descriptor, with one row a subject, that holds the groups and covariates"
    )
    participants_id: Text | None = key(
        None, "Its column of subjects, if their labels do not show which it is"
    )
    labels: dict[str, dict[Text, Text]] = key(
        {},
        "Names for codes in `subject`, `block`, `modality`, `streak`, `choice`, a condition or a group: "
        "`{modality: {1: auditory, 2: visual}}`",
    )
    stimulus_a: Text | None = key(None, "The value that means A; `A` by default")
    stimulus_b: Text | None = key(None, "The value that means B; the other value by default")
    stimuli: Annotated[Several[Text], Field(min_length=2, max_length=len(LETTERS))] | None = key(
        None, "In place of those two, the values that mean A, B, C and so on"
    )
    scales: Annotated[dict[str, Pair[Number]], only_keys("estimate", "confidence", "generative")] = key(
        {},
        "Ends of the `estimate`, `confidence` and `generative` scales, such as `[0, 100]`; `[0, 1]` by "
        "default. For a mean, only the slider's ends, if it passes the `prior_range`",
    )
    estimate_of: Caseless[Literal["a", "b", "repetition"]] = key("a", "`a`, `b` or `repetition`")
    estimate_timing: Caseless[Literal["after", "before"]] = key(
        "after",
        "`after` or `before` its row's stimulus. Responses given before move up a row; one before a block's "
        "first stimulus follows no evidence, and is not used",
    )
    choice_timing: Caseless[Literal["after", "before"]] = key("after", "The same, for choices")
    confidence_timing: Caseless[Literal["after", "before"]] | None = key(
        None, "The same, for confidence; by default as the estimate, or as the choice where there is none"
    )
    reversed: Annotated[dict[str, RowFilter], only_keys("estimate", "confidence", "choice")] = key(
        {},
        "The trials on which keys or a scale were [the other way round](descriptor.md#counterbalancing): "
        "`{choice: {keymap: jf}}`",
    )
    rt_unit: Caseless[Literal["s", "ms"]] = key("s", "`s` or `ms`")
    onset_unit: Caseless[Literal["s", "ms"]] = key("s", "The same, for onsets and durations")
    missing: Missing = key(
        (),
        "Further [codes for no response](descriptor.md#missed-responses): `[999]`, or `{confidence: [-1]}`",
    )
    derive_changes: bool = key(False, "Take changes from the generative probabilities")

    _path: Path = PrivateAttr()
    _name: str = PrivateAttr()

    @classmethod
    def of(cls, keys: Any, path: Path, name: str) -> Self:
        """`path` is what messages call it."""
        if isinstance(keys, Mapping) and "simulate" in keys:
            keys = {"source": "simulated", **keys}
        descriptor = cls.checked(keys, path, "docs/keys.md")
        descriptor._path, descriptor._name = path, name
        if fault := contradiction(descriptor):
            raise InputError(f"{path}: {fault}")
        return descriptor._completed()

    def _completed(self) -> Self:
        """With what other keys imply."""
        changes: dict[str, Any] = {}
        if self.stimuli and len(self.stimuli) > 2:
            changes["task"] = {"statistic": self.task.statistic.widened(symbols=len(self.stimuli))}
        if self.is_bandit and not self.simulate:  # a study that is read learns how many options it has
            changes["task"] = {"statistic": self.task.statistic.of_bandit(self.task.options or 2)}
            changes["columns"] = {"choice": "choice", "reward": "reward"} | self.columns
        if plan := self.simulate:
            named = {each.by: each.by for each in (*self.task.by_condition.values(), plan.conditions) if each}
            changes |= {"conditions": named | self.conditions} if named else {}
            changes |= {"groups": {plan.groups.by: plan.groups.by}} if plan.groups else {}
            changes |= {"covariates": {name: name for name in plan.traits}} if plan.traits else {}
            needs_levels = plan.by_condition or plan.differing & self.task.by_condition.keys()
            if needs_levels and not plan.conditions:  # the task's own conditions
                turns = next(iter(self.task.by_condition.values()))
                conditions = Differences(by=turns.by, values={level: {} for level in turns.values})
                changes["simulate"] = {"conditions": conditions}
        return self.but(**changes)

    @property
    def path(self) -> Path:
        return self._path

    @property
    def name(self) -> str:
        return self._name

    @property
    def heading(self) -> str:
        """What a page or a figure calls it."""
        return self.title or self.name

    @property
    def is_bandit(self) -> bool:
        return bool(self.task.options or self.columns.get("reward"))

    @property
    def named_columns(self) -> dict[str, tuple[str, ...]]:
        """The file's columns behind each of ours that the descriptor mentions. A reward is a stimulus."""
        columns = {name: theirs for name, theirs in self.columns.items() if name != "reward"}
        named = columns | ({"stimulus": self.columns.get("reward")} if self.is_bandit else {})
        named |= self.conditions | self.inputs
        if not self.participants:
            named |= self.groups | self.covariates
        return {
            ours: (names,) if isinstance(names, str) else tuple(names or ()) for ours, names in named.items()
        }

    @property
    def label_names(self) -> tuple[str, ...]:
        """Our own columns of labels, which `reversed` may go by as well as by the file's."""
        return ("subject", "block", *self.conditions, *self.groups)

    def setting(self, ours: str) -> str:
        """The key that names the file's column for this one of ours."""
        ours = "reward" if ours == "stimulus" and self.is_bandit else ours.partition("@")[0]
        kinds = (
            kind for kind in ("conditions", "groups", "covariates", "inputs") if ours in getattr(self, kind)
        )
        return f"{next(kinds, 'columns')}.{ours}"

    @property
    def factors(self) -> tuple[str, ...]:
        """The trial table's columns that the user has named."""
        return (*self.conditions, *self.groups, *self.covariates)

    @property
    def stimulus_labels(self) -> tuple[str, ...]:
        return self.stimuli or tuple(filter(None, (self.stimulus_a, self.stimulus_b)))

    @property
    def project(self) -> Path | None:
        """The folder in whose data/ it is."""
        data = self.path.absolute().parent.parent
        return data.parent if data.name == "data" else None

    @property
    def projects(self) -> list[Path]:
        """The folders whose models/ and analyses/ may hold what it names."""
        return [Path(), self.project] if self.project else [Path()]

    @property
    def simulated(self) -> bool:
        return self.source == "simulated"

    @property
    def tag(self) -> str:
        """What every table and figure says of its subjects."""
        return "simulated" if self.simulated else "human"


def load_descriptor(path: str | Path, **overrides: Any) -> Descriptor:
    path = Path(path)
    keys = read_yaml(path)
    descriptor = Descriptor.of(
        merged(keys, overrides) if overrides else keys, path, path.absolute().parent.name
    )
    if not (descriptor.file or descriptor.simulate):
        raise InputError(f"{path}: give either `file` or `simulate`")
    return _with_source_of_files(descriptor) if descriptor.simulated_files else descriptor


def _with_source_of_files(descriptor: Descriptor) -> Descriptor:
    """A rehearsal must never count as people, whether or not anyone edits the descriptor."""
    files = matching_files(descriptor.path.parent, descriptor.file)
    rehearsals = [path for path in files if path.match(descriptor.simulated_files)]
    if rehearsals and len(rehearsals) < len(files) and not descriptor.simulated:
        raise InputError(
            f"{rehearsals[0]}: is of a simulated subject, and other files are of people; "
            f"move every {descriptor.simulated_files} out of this folder"
        )
    return descriptor.but(source="simulated") if rehearsals else descriptor
