// Texts, stimuli and plain screens. jsPsych takes HTML, so every text goes through `say`, which escapes it.
const TEXTS = STUDY.texts;
const DOUBLE_CLICK_MS = 500;

function escaped(text) {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

// `values` are HTML, for the text's {placeholders}.
function say(text, values = {}) {
  return escaped(text.trim()).replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? values[name] : whole));
}

function line(text, values) {
  return `<p>${say(text, values)}</p>`;
}

function paragraphs(text, values) {
  return text.split(/\n\s*\n/).filter((part) => part.trim()).map((part) => `<p class="prose">${say(part, values)}</p>`).join("");
}

function button(id, text) {
  return `<button id="${id}" class="jspsych-btn">${say(text)}</button>`;
}

function onClick(selector, action) {
  for (const element of document.querySelectorAll(selector)) element.addEventListener("click", () => action(element));
}

function symbol(modality, letter) {
  const { image, label } = STUDY.stimuli[modality][letter];
  return image ? `<img class="symbol" src="${image}" alt="${escaped(label)}">` : `<span class="symbol">${escaped(label)}</span>`;
}

// The stimulus on the left of the screen, and that on the right.
function sides() {
  return SEQUENCE.a_side === "left" ? ["A", "B"] : ["B", "A"];
}

function browserKey(name) {
  return name === "space" ? " " : name;
}

function keyCap(name) {
  return `<kbd>${name.replace("arrow", "").toUpperCase()}</kbd>`;
}

function placeholders(modality) {
  const [left, right] = sides().map((letter) => symbol(modality, letter));
  const [left_key, right_key, report_key] = [...STUDY.keys, STUDY.report_key].map(keyCap);
  return { a: symbol(modality, "A"), b: symbol(modality, "B"), left, right, left_key, right_key, report_key };
}

// `screen` names it in the page, as `data-screen`.
function named(screen, trial) {
  return {
    ...trial,
    on_load: () => {
      document.body.dataset.screen = screen;
      trial.on_load?.();
    },
  };
}

// They wait a moment, so that the second half of a double click cannot answer a screen unseen.
function buttons(screen, stimulus, choices, others = {}) {
  const usual = { type: jsPsychHtmlButtonResponse, button_layout: "flex", enable_button_after: DOUBLE_CLICK_MS };
  return named(screen, { ...usual, stimulus, choices, ...others });
}

function onlyIf(condition, ...timeline) {
  return { timeline, conditional_function: condition };
}

let running = null;

// Runs the screens that `timelineOf(jsPsych)` gives, and returns the last one's response.
async function run(timelineOf, options = {}) {
  document.body.replaceChildren();
  running = initJsPsych(options);
  await running.run(timelineOf(running));
  return running.data.get().last(1).values()[0]?.response;
}

// In place of the whole page, and of any screens that were running.
function showMessage(screen, html) {
  running?.pauseExperiment();
  running?.pluginAPI.clearAllTimeouts();
  running?.pluginAPI.cancelAllKeyboardResponses();
  document.body.innerHTML = `<main class="message" role="alert">${html}</main>`;
  document.body.dataset.screen = screen;
}

const sounds = { context: null, buffers: {} };

async function loadSounds() {
  if (!STUDY.stimuli.auditory) return;
  sounds.context = new AudioContext();
  for (const [letter, { sound }] of Object.entries(STUDY.stimuli.auditory)) {
    const bytes = Uint8Array.from(atob(sound), (character) => character.charCodeAt(0));
    sounds.buffers[letter] = await sounds.context.decodeAudioData(bytes.buffer);
  }
  // A browser keeps silent until the subject has clicked.
  addEventListener("click", () => sounds.context.resume(), { capture: true });
}

function play(letter, afterSeconds = 0) {
  const source = new AudioBufferSourceNode(sounds.context, { buffer: sounds.buffers[letter] });
  source.connect(sounds.context.destination);
  source.start(sounds.context.currentTime + afterSeconds);
}
