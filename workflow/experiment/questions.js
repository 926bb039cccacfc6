// The questions that can follow a stimulus. Each writes to `answer`, which is that stimulus's row in the file.

// It has the keyboard's focus from the start, so the arrow keys move it and Enter goes on.
function slider(screen, stimulus, labels, { name, valueText, on_load, ...others }) {
  const prompt = `<p id="hint" class="hint">${say(others.require_movement === false ? TEXTS.slider_keys : TEXTS.slider_hint)}</p>`;
  const usual = { type: jsPsychHtmlSliderResponse, button_label: say(TEXTS.next), require_movement: true, prompt };
  const prepare = () => {
    const input = document.querySelector("input[type=range]");
    const next = document.querySelector("#jspsych-html-slider-response-next");
    const describe = () => input.setAttribute("aria-valuetext", valueText(input.valueAsNumber));
    input.setAttribute("aria-label", name);
    input.setAttribute("aria-describedby", "hint");
    input.addEventListener("input", describe);
    input.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && next.click());
    describe();
    input.focus();
    on_load?.(input, next);
  };
  return named(screen, { ...usual, stimulus, labels, ...others, on_load: prepare });
}

function afterLast(block, index, question) {
  const last = symbol(block.modality, block.stimuli[index]);
  return `${line(TEXTS.last, { last })}<p class="question">${say(question)}</p>`;
}

function estimateQuestion(block, index, answer) {
  const [left, right] = sides().map((letter) => say(TEXTS.estimate_end, { stimulus: symbol(block.modality, letter) }));
  const on_finish = ({ response, rt }) => {
    answer.estimate = (SEQUENCE.a_side === "right" ? response : 100 - response) / 100; // always the chance of A
    answer.estimate_rt = rt;
  };
  const [leftName, rightName] = sides().map((letter) => STUDY.stimuli[block.modality][letter].label);
  const valueText = (value) => `${leftName} ${100 - value}%, ${rightName} ${value}%`;
  const labels = [left, say(TEXTS.estimate_middle), right];
  return slider("estimate", afterLast(block, index, TEXTS.estimate), labels, { name: TEXTS.estimate, valueText, on_finish });
}

function confidenceQuestion(block, index, answer, steps) {
  const stimulus = afterLast(block, index, TEXTS.confidence);
  const [low, high] = [say(TEXTS.confidence_low), say(TEXTS.confidence_high)];
  const on_finish = ({ response, rt }) => {
    answer.confidence = response / (steps ? steps - 1 : 100);
    answer.confidence_rt = rt;
  };
  if (!steps) return slider("confidence", stimulus, [low, high], { name: TEXTS.confidence, valueText: (value) => `${value}%`, on_finish });
  const choices = Array.from({ length: steps }, (_, step) => `${step + 1}`);
  choices[0] += `: ${low}`;
  choices[steps - 1] += `: ${high}`;
  return buttons("confidence-steps", stimulus, choices, { on_finish });
}

function stimulusOfKey(key) {
  return sides()[STUDY.keys.map(browserKey).indexOf(key.toLowerCase())];
}

function choiceQuestion(block, answer) {
  const { left, right, left_key, right_key } = placeholders(block.modality);
  return named("choice", {
    type: jsPsychHtmlKeyboardResponse,
    stimulus: `<p class="question">${say(TEXTS.choice)}</p>
      <div class="pair question"><div>${left}<p>${left_key}</p></div><div>${right}<p>${right_key}</p></div></div>`,
    choices: STUDY.keys.map(browserKey),
    on_finish: ({ response, rt }) => Object.assign(answer, { choice: stimulusOfKey(response), choice_rt: Math.max(rt, 1) }),
  });
}

// A lag of 0 says that the last stimulus was the first since the change.
function reportQuestion(jsPsych, index, answer) {
  const stimulus = `<p class="question">${say(TEXTS.report)}</p><p>${say(TEXTS.report_count, { number: "<output>0</output>" })}</p>`;
  return slider("report", stimulus, [say(TEXTS.report_now), say(TEXTS.report_start)], {
    max: index,
    slider_start: 0,
    require_movement: false,
    name: TEXTS.report,
    valueText: String,
    on_load: (input, next) => {
      input.addEventListener("input", () => document.querySelector("output")?.replaceChildren(input.value));
      next.insertAdjacentHTML("afterend", button("cancel", TEXTS.report_cancel)); // so that Tab reaches it last
      onClick("#cancel", () => jsPsych.finishTrial({ response: null }));
    },
    on_finish: ({ response }) => Object.assign(answer, { reported_change: response === null ? 0 : 1, reported_lag: response }),
  });
}

function whichQuestion(block, answer) {
  const choices = ["A", "B"].map((letter) => say(TEXTS.demonstration_after, { last: symbol(block.modality, letter) }));
  const on_finish = ({ response }) => (answer.reported_after = "AB"[response]);
  return buttons("report-which", `<p class="question">${say(TEXTS.report_which)}</p>`, choices, { on_finish });
}

// It is no test of learning: anyone who reads it can pass.
function attentionQuestion(jsPsych, block, index, answer) {
  const choices = ["1", "2", "3", "4", "5"];
  const wanted = jsPsych.randomization.randomInt(0, choices.length - 1);
  const last = line(TEXTS.last, { last: symbol(block.modality, block.stimuli[index]) });
  const stimulus = `${last}<p class="question">${say(TEXTS.attention, { number: choices[wanted] })}</p>`;
  return buttons("attention", stimulus, choices, { on_finish: ({ response }) => (answer.attention_passed = Number(response === wanted)) });
}
