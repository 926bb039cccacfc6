// A block: its opening screen, and then each stimulus with the questions that follow it.
const FIXATION = '<div class="fixation"></div>';

// With so many stimuli done of the block at this place.
function showProgress(jsPsych, place, index) {
  const sizes = SEQUENCE.blocks.map(({ stimuli }) => stimuli.length);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  jsPsych.progressBar.progress = (sum(sizes.slice(0, place)) + index) / sum(sizes);
}

// How long the page has been out of sight since the subject last went on.
const hidden = { since: null, milliseconds: 0 };

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && hidden.since !== null) hidden.milliseconds += Math.max(performance.now() - hidden.since, 1);
  hidden.since = document.hidden ? performance.now() : null;
});

function blockTimeline(jsPsych, session, place) {
  const block = SEQUENCE.blocks[place];
  const answers = Array.from(block.stimuli, () => ({}));
  let started = 0;

  const trials = answers.flatMap((answer, index) => {
    const onset = () => {
      answer.onset_ms = Math.round(performance.now() - started);
      showProgress(jsPsych, place, index + 1);
    };
    return trialTimeline(jsPsych, block, index, answer, onset);
  });
  const begin = ({ response }) => {
    if (response === 1) return jsPsych.abortExperiment();
    started = performance.now();
    hidden.milliseconds = 0;
    session.beginBlock();
  };
  const series = { timeline: [pause(STUDY.stimulus_ms), heldIfHidden("", answers[0]), ...trials], on_timeline_finish: () => session.finishBlock(answers) };
  return { timeline: [opening(jsPsych, block, place, begin), series] };
}

// No stimulus begins out of sight. The last one may have been cut short, so `reminder` names it.
function heldIfHidden(reminder, answer) {
  const wasHidden = () => document.hidden || hidden.milliseconds > 0;
  const on_finish = () => {
    answer.hidden_ms = (answer.hidden_ms ?? 0) + Math.round(hidden.milliseconds);
    hidden.milliseconds = 0;
  };
  const screen = buttons("paused", line(TEXTS.paused) + reminder, [say(TEXTS.next)], { on_finish });
  return onlyIf(wasHidden, { timeline: [screen, pause(STUDY.gap_ms)], loop_function: wasHidden });
}

function opening(jsPsych, block, place, on_finish) {
  const { asks } = STUDY.phases[block.phase];
  const count = SEQUENCE.blocks.at(-1).number;
  const texts = [block.phase === "training" ? TEXTS.training : TEXTS.block];
  if (place) texts.push(TEXTS.break);
  texts.push(TEXTS[`block_${block.modality}`]);
  if (block.questions.length) texts.push(asks.includes("estimate") ? TEXTS.block_ratings : TEXTS.block_confidence_alone);
  if (asks.includes("stimulus_rt")) texts.push(TEXTS.about_stimulus_rt);
  if (asks.includes("choice")) texts.push(TEXTS.about_choice);
  if (asks.includes("change_reports")) texts.push(TEXTS.block_reports);
  else if (STUDY.phases.training?.asks.includes("change_reports")) texts.push(TEXTS.block_no_reports);

  const values = { ...placeholders(block.modality), number: block.number, count };
  const players = (block.modality === "auditory" ? sides() : []).map(
    (letter) => `<button class="jspsych-btn" data-play="${letter}">${say(TEXTS.play)} ${symbol("auditory", letter)}</button>`,
  );
  const on_load = () => {
    showProgress(jsPsych, place, 0);
    onClick("[data-play]", ({ dataset }) => play(dataset.play));
  };
  const stimulus = texts.map((text) => line(text, values)).join("") + `<p>${players.join("")}</p>`;
  const choices = place ? [TEXTS.start, TEXTS.stop] : [TEXTS.start];
  return buttons("opening", stimulus, choices.map((text) => say(text)), { on_load, on_finish });
}

function pause(trial_duration) {
  return named("pause", { type: jsPsychHtmlKeyboardResponse, stimulus: FIXATION, choices: "NO_KEYS", trial_duration });
}

function trialTimeline(jsPsych, block, index, answer, onset) {
  const { asks, confidence_steps, ask_which } = STUDY.phases[block.phase];
  const held = () => heldIfHidden(line(TEXTS.last, { last: symbol(block.modality, block.stimuli[index]) }), answer);
  const timeline = [stimulusTrial(jsPsych, block, index, answer, onset), held()];
  const isReported = () => answer.reported_change === 1;
  if (asks.includes("change_reports")) {
    const which = ask_which ? [onlyIf(isReported, whichQuestion(block, answer))] : [];
    timeline.push(onlyIf(isReported, reportQuestion(jsPsych, index, answer), ...which, pause(STUDY.gap_ms), held()));
  }
  const questions = [];
  if (block.questions.includes(index)) {
    if (asks.includes("estimate")) questions.push(estimateQuestion(block, index, answer));
    if (asks.includes("confidence")) questions.push(confidenceQuestion(block, index, answer, confidence_steps));
  }
  if (block.attention.includes(index)) questions.push(attentionQuestion(jsPsych, block, index, answer));
  if (asks.includes("choice")) questions.push(choiceQuestion(block, answer));
  return questions.length ? [...timeline, ...questions, pause(STUDY.gap_ms), held()] : timeline;
}

function stimulusTrial(jsPsych, block, index, answer, onset) {
  const { asks } = STUDY.phases[block.phase];
  const letter = block.stimuli[index];
  const isVisual = block.modality === "visual";
  let listener = null;
  return named("stimulus", {
    type: jsPsychHtmlKeyboardResponse,
    stimulus: isVisual ? `<div class="large">${symbol("visual", letter)}</div>` : "",
    prompt: FIXATION,
    choices: asks.includes("stimulus_rt") ? STUDY.keys.map(browserKey) : "NO_KEYS",
    response_ends_trial: false,
    stimulus_duration: STUDY.stimulus_ms,
    trial_duration: STUDY.stimulus_ms + STUDY.gap_ms,
    on_load: () => {
      if (!isVisual) play(letter);
      onset();
      if (!asks.includes("change_reports")) return;
      answer.reported_change = 0;
      listener = jsPsych.pluginAPI.getKeyboardResponse({
        callback_function: () => (answer.reported_change = 1),
        valid_responses: [browserKey(STUDY.report_key)],
      });
    },
    on_finish: ({ response, rt }) => {
      if (listener) jsPsych.pluginAPI.cancelKeyboardResponse(listener);
      if (response === null) return;
      answer.stimulus_key = stimulusOfKey(response);
      if (answer.stimulus_key === letter) answer.stimulus_rt = Math.max(rt, 1); // 0 has no logarithm
    },
  });
}
