// A scripted subject. It knows only what is on the screen or played, and logs each answer as it means it.
// `A_LABELS` holds what stimulus A is called, and `RIGHT_ANSWERS` how each right answer to a check begins.
const seen = { block: null, trial: 0, last: null, counts: null, heard: null, sounds: new Map(), played: 0 };
const one = (selector) => document.querySelector(selector);
const letterOf = (symbol) => (A_LABELS.includes(symbol.alt ?? symbol.textContent) ? "A" : "B");
const log = (answer) => console.log(JSON.stringify({ block: seen.block, trial: seen.trial, ...answer }));
// A script makes no double clicks, and so need not wait for the buttons.
const responses = () => [...document.querySelectorAll("[data-choice]")].map((button) => Object.assign(button, { disabled: false }));

const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  seen.heard = this.buffer;
  seen.played += 1;
  start.call(this);
};

function press(key) {
  for (const type of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, { key }));
}

function slide(value) {
  one("input[type=range]").value = value;
  one("input[type=range]").dispatchEvent(new Event("change"));
  one("#jspsych-html-slider-response-next").click();
}

function keyFor(letter) {
  return letter === seen.left ? "f" : "j";
}

const chanceOfA = () => (seen.counts[seen.last].A + 1) / (seen.counts[seen.last].A + seen.counts[seen.last].B + 2);

const ON_SCREEN = {
  welcome: () => responses()[0].click(),
  "key-check": () => press(one("kbd").textContent.toLowerCase().replace("space", " ")),
  "sound-check"() {
    seen.played = 0;
    one("#play").click();
    responses()[seen.played - 1].click();
  },
  returning: () => responses()[window.isNewcomer ? 1 : 0].click(),
  attention: () => responses()[(Number(one(".question").textContent.match(/\d/)[0]) - (window.isInattentive ? 0 : 1)) % 5].click(),
  consent: () => responses()[0].click(),
  instructions: () => responses().at(-1).click(),
  demonstration: () => responses().at(-1).click(),
  resume: () => responses()[0].click(),
  check: () => responses().find((button) => RIGHT_ANSWERS.some((text) => button.textContent.startsWith(text))).click(),
  opening() {
    const text = one("#jspsych-content").textContent;
    Object.assign(seen, { block: Number(text.match(/block (\d+) of/)?.[1] ?? 0), trial: 0, last: null });
    seen.counts = { A: { A: 0, B: 0 }, B: { A: 0, B: 0 } };
    seen.reports = text.includes("Press SPACE");
    seen.reacts = text.includes("as fast as you can");
    seen.left = one("kbd + .symbol") && letterOf(one("kbd + .symbol"));
    for (const button of document.querySelectorAll("[data-play]")) {
      button.click();
      seen.sounds.set(seen.heard, letterOf(button.querySelector(".symbol")));
    }
    responses()[0].click();
  },
  stimulus() {
    const stimulus = one(".large .symbol") ? letterOf(one(".large .symbol")) : seen.sounds.get(seen.heard);
    for (const counts of Object.values(seen.counts)) Object.assign(counts, { A: 0.92 * counts.A, B: 0.92 * counts.B });
    if (seen.last) seen.counts[seen.last][stimulus] += 1;
    Object.assign(seen, { last: stimulus, trial: seen.trial + 1 });
    log({ stimulus });
    if (seen.reacts) press(keyFor(seen.trial % 10 ? stimulus : "AB".replace(stimulus, ""))); // one in ten is wrong
    if (seen.reports && seen.trial % 9 === 0) press(" ");
  },
  estimate() {
    const percent = Math.round(100 * chanceOfA());
    const right = [...document.querySelectorAll(".jspsych-html-slider-response-container .symbol")].at(-1);
    log({ estimate: percent / 100, shown_as_last: letterOf(one("#jspsych-html-slider-response-stimulus .symbol")) });
    slide(letterOf(right) === "A" ? percent : 100 - percent);
  },
  confidence() {
    const percent = Math.round(8 * (seen.counts[seen.last].A + seen.counts[seen.last].B)) + (seen.trial % 4);
    log({ confidence: Math.min(percent, 100) / 100 });
    slide(Math.min(percent, 100));
  },
  "confidence-steps"() {
    const step = seen.trial % responses().length;
    log({ confidence: step / (responses().length - 1) });
    responses()[step].click();
  },
  choice() {
    const choice = chanceOfA() > 0.5 ? "A" : "B";
    log({ choice });
    press(choice === letterOf(one(".pair .symbol")) ? "f" : "j");
  },
  report() {
    if (seen.trial === 18) return one("#cancel").click();
    log({ reported_position: seen.trial - 5 });
    slide(5);
  },
  "report-which"() {
    log({ reported_after: letterOf(responses()[1].querySelector(".symbol")) });
    responses()[1].click();
  },
};

new MutationObserver(() => {
  const { screen } = document.body.dataset;
  if (window.stopsAt?.(screen, seen)) return (document.body.dataset.stopped = screen);
  ON_SCREEN[screen]?.();
}).observe(document, { subtree: true, attributeFilter: ["data-screen"] });
