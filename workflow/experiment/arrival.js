// Before anything is kept: how long the study takes, whether this device can run it, and consent.

// Gives whether the subject agreed.
async function welcome(link) {
  const needs = [...(STUDY.needed_keys.length ? [TEXTS.needs_keyboard] : []), ...(STUDY.stimuli.auditory ? [TEXTS.needs_sound] : [])];
  const text = [TEXTS.welcome, ...needs].map((each) => line(each, { minutes: STUDY.minutes })).join("");
  const opening = buttons("welcome", `<h1>${say(TEXTS.title)}</h1>${text}`, [say(TEXTS.next)]);
  await run(() => [opening, ...STUDY.needed_keys.map(keyCheck)]);
  if (STUDY.stimuli.auditory) await soundCheck(link);
  if (!STUDY.consent) return true;
  return (await run(() => [buttons("consent", paragraphs(STUDY.consent), [say(TEXTS.agree), say(TEXTS.decline)])])) === 0;
}

function keyCheck(name) {
  const stimulus = `<p class="question">${say(TEXTS.key_check, { key: keyCap(name) })}</p>${line(TEXTS.no_keyboard)}`;
  return named("key-check", { type: jsPsychHtmlKeyboardResponse, stimulus, choices: [browserKey(name)] });
}

// Each try plays another number of sounds.
async function soundCheck(link) {
  const counts = [1, 2, 3, 4, 5, 6];
  for (let tries = 0; ; tries += 1) {
    const count = 2 + drawnFor(`sounds ${link.number} ${link.id} ${tries}`, 4);
    const playAll = () => counts.slice(0, count).forEach((number) => play("A", (number - 1) * (sounds.buffers.A.duration + 0.3)));
    const stimulus = `${tries ? line(TEXTS.sound_missed) : ""}${line(TEXTS.sound_check)}<p>${button("play", TEXTS.play)}</p>${line(TEXTS.sound_count)}`;
    const on_load = () => onClick("#play", playAll);
    if (counts[await run(() => [buttons("sound-check", stimulus, counts.map(String), { on_load })])] === count) return;
  }
}

// A number can be given out twice, and a lab's computer is shared. An id is one person's.
async function isSamePerson(link, session) {
  if (link.id) return true;
  const started = new Date(session.state.shared.started).toLocaleString(STUDY.language, { dateStyle: "long", timeStyle: "short" });
  const question = line(TEXTS.returning, { date: escaped(started) });
  return (await run(() => [buttons("returning", question, [say(TEXTS.returning_yes), say(TEXTS.returning_no)])])) === 0;
}

// The finished blocks belong to another design, so the session cannot go on.
function tellOfChange(session) {
  const prompt = session.hasAnswers ? `<p>${button("save", TEXTS.save)}</p>` : "";
  const on_load = () => onClick("#save", () => session.download());
  return run(() => [buttons("changed", line(TEXTS.changed), [say(TEXTS.start_again)], { prompt, on_load })]);
}
