"""The part of a descriptor that says how a planned study runs in a browser."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from conflearn.datasets.design import Simulated
from conflearn.documents import Caseless, Count, Document, Nullable, Pair, Positive, Several, Text, Whole, key

Key = Annotated[Caseless[Text], Field(pattern="^([a-z0-9]|space|enter|arrow(left|right|up|down))$")]

# A stimulus whose name ends in one of these is a file beside the descriptor.
IMAGE_TYPES = {f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp")}
IMAGE_TYPES |= {".jpg": "image/jpeg", ".svg": "image/svg+xml"}
SOUND_TYPES = (".wav", ".mp3", ".ogg")


class Training(Document):
    stimuli: Whole = key(60, "Its length; 0 for no training", ge=0, le=2000)
    responses: Several[Simulated] | None = key(None, "What it asks for; by default, what the study does")
    confidence_steps: Nullable[Annotated[Whole, Field(ge=2)]] = key(
        None, "Likewise; `null` for a continuous scale"
    )
    ask_which: bool = key(False, "A report of a change also says which transition probability changed")


class Check(Document):
    question: Text
    right: Text
    wrong: Several[Text]


class Completion(Document):
    finished: Text = key("", "A code to show, or an address to go to, once the study is finished")
    declined: Text = key("", "Likewise, if consent is refused")
    failed_check: Text = key("", "Likewise, if the check of understanding is failed")


class Bonus(Document):
    most: Positive = key(..., "What perfect predictions would earn")
    currency: Text = key(..., "As subjects should read it, such as `GBP`")


class Experiment(Document):
    consent: Text = key("", "Your consent form, as plain text; a blank line starts a paragraph")
    instructions: tuple[Text, ...] | None = key(None, "Pages of your own, in place of those for the design")
    checks: tuple[Check, ...] | None = key(
        None, "Questions on them, likewise: `[{question: ..., right: ..., wrong: [...]}]`"
    )
    wording: dict[str, Text] = key({}, "Any other [text on a screen](experiment.md#wording), by its name")
    language: Text = key("en", "Of that text, for screen readers")
    modalities: Several[Caseless[Literal["visual", "auditory"]]] | None = key(
        None, "`visual`, `auditory`, or both in turn. By default, the design's, or else `visual`"
    )
    visual: Pair[Text] = key(
        ("dots_left", "dots_right"), "Stimuli A and B: these tilted lines, image files, or any short text"
    )
    auditory: Pair[Text] = key(
        ("vowel_a", "vowel_o"), "Likewise: these vowels, sound files, or tones such as `[400 Hz, 700 Hz]`"
    )
    stimulus_ms: Count = key(1000, "How long a visual stimulus stays")
    gap_ms: Whole = key(400, "From then until the next stimulus", ge=0)
    keys: Pair[Key] = key(("f", "j"), "For the left and the right stimulus, in choices and reactions")
    report_key: Key = key("space", "For reporting a change")
    training: Training = key(Training(), "A block before the study's own, which is saved but not analysed")
    check_attempts: Count | None = key(
        None, "At the check of understanding; 2 with `completion.failed_check`, and otherwise without limit"
    )
    attention_checks: Whole = key(1, "In each of the study's own blocks", ge=0, le=5)
    bonus: Bonus | None = key(None, "[A payment for accuracy](experiment.md#payment)")
    replace_dropouts: bool = key(True, "Whether the protocol says that a dropout is replaced")
    id_from: Annotated[Text, Field(pattern=r"^[\w-]+$")] = key(
        "PROLIFIC_PID", "The part of the link that holds [a recruitment site's id](experiment.md#links)"
    )
    completion: Completion = key(Completion(), "How a subject gets back to that site")
    send_to: Text = key(
        "", "`jatos`, `datapipe`, or the address of [your own server](experiment.md#where-the-data-go)"
    )
    datapipe_id: Text = key("", "The experiment's ID on DataPipe")
    datapipe_url: Text = key("https://pipe.jspsych.org/api/data/", "Where DataPipe takes files")

    @property
    def most_check_attempts(self) -> int | None:
        return self.check_attempts or (2 if self.completion.failed_check else None)

    @property
    def stimulus_files(self) -> list[str]:
        names = (*self.visual, *self.auditory)
        return [name for name in names if name.lower().endswith((*IMAGE_TYPES, *SOUND_TYPES))]

    @model_validator(mode="after")
    def _can_be_told_apart(self) -> Self:
        if len({*self.keys, self.report_key}) < 3:
            raise ValueError("the two `keys` and the `report_key` must all differ")
        if self.visual[0] == self.visual[1] or self.auditory[0] == self.auditory[1]:
            raise ValueError("stimuli A and B must differ")
        return self

    @model_validator(mode="after")
    def _can_be_launched(self) -> Self:
        host = self.send_to.casefold()
        if host in ("jatos", "datapipe") and self.send_to != host:
            raise ValueError(f"write `send_to: {host}` in small letters")
        if (host == "datapipe") != bool(self.datapipe_id):
            raise ValueError("`send_to: datapipe` and `datapipe_id` go together")
        if self.id_from in ("subject", "rehearsal", "stored"):
            raise ValueError(f"`id_from` cannot be {self.id_from!r}, which has another meaning in a link")
        for name, given in self.completion:
            if "/" in given and not given.startswith(("https://", "http://")):
                raise ValueError(
                    f"`completion.{name}` must be a code, or an address that starts with https://"
                )
        return self
