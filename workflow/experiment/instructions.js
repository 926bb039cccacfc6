// The instructions, a demonstration of the hidden process, and the check of understanding.

// They repeat until every check is answered rightly, or the subject has no attempt left.
function instructions(jsPsych, session) {
  const modality = SEQUENCE.blocks[0].modality;
  const values = placeholders(modality);
  const mistakes = new Map(); // each question that was answered wrongly, and that answer
  const checks = STUDY.checks.map(({ question, right, wrong }) => {
    const options = jsPsych.randomization.shuffle([right, ...wrong]);
    const on_finish = ({ response }) => options[response] === right || mistakes.set(question, options[response]);
    const choices = options.map((option) => say(option, values));
    return buttons("check", line(question, values), choices, { button_layout: "grid", grid_rows: null, grid_columns: 1, on_finish });
  });
  // As soon as the last is answered, so that a reload gives no further attempt.
  const count = () => {
    const attempts = (session.state.shared.check_attempts += 1);
    const isOut = mistakes.size && attempts === STUDY.check_attempts;
    session.reach(isOut ? "failed_check" : mistakes.size ? "instructions" : "blocks");
    if (isOut) jsPsych.abortExperiment();
  };
  const feedback = () => {
    const told = [...mistakes].map(([question, answer]) => line(TEXTS.check_mistake, { question: say(question, values), answer: say(answer, values) }));
    return told.join("") + line(TEXTS.check_failed);
  };
  const again = buttons("check-failed", feedback, [say(TEXTS.next)]);
  const attempt = { timeline: [...pages(values), demonstration(modality), ...checks], on_timeline_finish: count };
  return {
    timeline: [attempt, onlyIf(() => mistakes.size > 0, again)],
    loop_function: () => {
      mistakes.clear();
      return session.state.stage === "instructions";
    },
  };
}

function pages(values) {
  if (!STUDY.instructions.length) return [];
  let page = 0;
  const choices = () => (page ? [TEXTS.back, TEXTS.next] : [TEXTS.next]).map((text) => say(text));
  const on_finish = ({ response }) => (page += page && response === 0 ? -1 : 1);
  const loop_function = () => {
    if (page < STUDY.instructions.length) return true;
    page = 0;
    return false;
  };
  const trial = buttons("instructions", () => paragraphs(STUDY.instructions[page], values), choices, { on_finish });
  return [{ timeline: [trial], loop_function }];
}

// The subject spins wheels that they can see, and replaces them. jsPsych has seeded Math.random.
function demonstration(modality) {
  const [low, high] = STUDY.probability_range;
  const chances = [0.8, 0.3].slice(0, STUDY.wheels); // of A, after A and after B
  const series = ["A"];
  let spin = null;
  let pressed = null; // the button that drew or changed, while the subject goes on trying

  function draw() {
    spin = { wheel: STUDY.wheels > 1 && series.at(-1) === "B" ? 1 : 0, stop: Math.random() };
    series.push(spin.stop < chances[spin.wheel] ? "A" : "B");
    if (modality === "auditory") play(series.at(-1));
  }

  function change() {
    const lone = STUDY.changes === "independent" ? Math.floor(Math.random() * STUDY.wheels) : null;
    for (const wheel of chances.keys()) {
      if (lone === null || lone === wheel) chances[wheel] = low + (high - low) * Math.random();
    }
    spin = null;
  }

  function wheelHtml(chance, wheel) {
    const title = STUDY.wheels > 1 ? say(TEXTS.demonstration_after, { last: symbol(modality, "AB"[wheel]) }) : "";
    const ball = spin?.wheel === wheel ? `<div class="ball" style="--stop: ${spin.stop}turn"></div>` : "";
    const percent = Math.round(100 * chance);
    return `<div>${title}<div class="wheel ${spin && !ball ? "idle" : ""}" style="--share: ${chance}turn">${ball}</div>
      <span class="key-a">${symbol(modality, "A")} ${percent}%</span> <span class="key-b">${symbol(modality, "B")} ${100 - percent}%</span></div>`;
  }

  const stimulus = () => `${line(TEXTS.demonstration)}<div class="pair">${chances.map(wheelHtml).join("")}</div>
    <p class="series">${series.slice(-14).map((letter) => symbol(modality, letter)).join(" ")}</p>`;
  const actions = [[TEXTS.demonstration_draw, draw]];
  if (STUDY.changes) actions.push([TEXTS.demonstration_change, change]);
  actions.push([TEXTS.next, null]);
  const on_finish = ({ response }) => {
    pressed = actions[response][1] ? response : null;
    actions[response][1]?.();
  };
  // Each press draws the screen anew, which must neither hold up the next nor lose the keyboard's place.
  const enable_button_after = () => (pressed === null ? DOUBLE_CLICK_MS : 0);
  const on_load = () => document.querySelector(`[data-choice="${pressed}"]`)?.focus();
  const trial = buttons("demonstration", stimulus, actions.map(([text]) => say(text)), { enable_button_after, on_load, on_finish });
  return { timeline: [trial], loop_function: () => pressed !== null };
}
