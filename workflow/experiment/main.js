// Find the subject in the address, and run what they have not yet done.

function loadSequence(number) {
  const src = `assets/sequences/${number}.js?${STUDY.sequences[number - 1].design}`; // never an older build's
  return new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
}

// A newcomer to a used number is named by their session's code, as is anyone without a number.
async function enrol(link, session, isNumberFree) {
  const code = newCode();
  showMessage("loading", line(TEXTS.loading));
  const sequence = await dealSequence(link, code);
  await loadSequence(sequence);
  const shared = { subject: (isNumberFree && link.number) || code, sequence, source: link.source, recruit_id: link.id };
  if (STUDY.group_by) shared[STUDY.group_by] = groupOf(link, sequence);
  if (host === DATAPIPE) shared.trial_type = "stimulus"; // by default it refuses a file without this column
  session.begin(code, shared);
}

function resumption(jsPsych, session) {
  const values = { number: session.state.blocks.length, count: SEQUENCE.blocks.length };
  const prompt = session.hasAnswers ? `<p>${button("save", TEXTS.save)}</p>` : "";
  const on_load = () => {
    showProgress(jsPsych, values.number, 0);
    onClick("#save", () => session.download());
  };
  return buttons("resume", line(TEXTS.resume, values), [say(TEXTS.next)], { prompt, on_load });
}

function runTask(session) {
  const options = { show_progress_bar: true, auto_update_progress_bar: false, message_progress_bar: say(TEXTS.progress) };
  return run((jsPsych) => {
    jsPsych.randomization.setSeed(String(SEQUENCE.seed));
    const first = session.state.stage === "instructions" ? instructions(jsPsych, session) : resumption(jsPsych, session);
    const places = [...SEQUENCE.blocks.keys()].slice(session.state.blocks.length);
    return [first, ...places.map((place) => blockTimeline(jsPsych, session, place))];
  }, options);
}

async function takePart(link, session) {
  if (host && session.hasAnswers) session.send(); // it may have failed last time
  const isNumberFree = !session.state || (await isSamePerson(link, session));
  if (!isNumberFree) session.setAside();
  if (session.state?.stage === "sent") return leave("finished", "sent");
  if (session.state?.stage === "failed_check") return leave("failed_check");
  if (session.state && session.isFinished) return handIn(session, false);
  if (session.state && !session.isCurrent) {
    await tellOfChange(session);
    session.setAside();
  }
  Session.checkRoom(STUDY.room);
  if (session.state) await loadSequence(session.state.shared.sequence);
  else if (await welcome(link)) await enrol(link, session, isNumberFree);
  else return leave("declined");

  await runTask(session);
  return session.state.stage === "failed_check" ? leave("failed_check") : handIn(session, true);
}

function showFault(error, session) {
  if (error instanceof OpenElsewhere) {
    showMessage("open-elsewhere", `${line(TEXTS.open_elsewhere)}<p>${button("here", TEXTS.continue_here)}</p>`);
    return onClick("#here", () => location.reload());
  }
  const screen = error instanceof NoStorage ? "no_storage" : "not_loaded";
  if (session?.hasAnswers) offerFile(screen, session, "");
  else showMessage(screen, line(TEXTS[screen]));
  if (screen === "not_loaded") throw error;
}

async function main() {
  let session = null;
  try {
    const parameters = await addressParameters();
    if (parameters.has("stored")) return showStored();
    const link = readLink(parameters);
    if (!link) return showMessage("unknown-subject", line(TEXTS.unknown_subject, { count: STUDY.sequences.length }));
    document.documentElement.classList.toggle("rehearsal", link.source === "simulated");
    document.documentElement.dataset.notice = TEXTS.rehearsal;
    session = Session.of(link);
    // The tab that last went on has the session.
    addEventListener("storage", ({ key }) => key === session.key && showFault(new OpenElsewhere()));
    await loadSounds();
    await takePart(link, session);
  } catch (error) {
    showFault(error, session);
  }
}

main();
