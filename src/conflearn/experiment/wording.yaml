# Every text that a subject reads. A descriptor replaces any under `experiment.wording`.
# {a} and {b} show the two stimuli, and {left} and {right} the same by their side of the screen.
# {left_key}, {right_key} and {report_key} name the keys. A blank line starts a paragraph.
texts:
  title: Learning probabilities
  progress: Progress
  next: Continue
  back: Back
  loading: One moment, please.

  welcome: This study takes about {minutes} minutes, with breaks.
  needs_keyboard: You will need a computer with a keyboard. A phone or a tablet will not do.
  needs_sound: You will need sound, from headphones or loudspeakers.
  key_check: To try your keyboard, press {key}
  no_keyboard: If you have no keyboard, please open the same link on a computer. Nothing has been saved.
  sound_check: To try your sound, press Play, and set a comfortable volume.
  sound_count: How many sounds did you hear?
  sound_missed: That was not the number. Please turn your sound on, and try again. The study cannot be done without it.
  agree: I agree to take part
  decline: I do not agree
  declined: You have not agreed, and nothing was saved.

  about_stimuli: |
    In this study, two stimuli come one at a time, in a long series. They are {a} and {b}.

    The series is random, but one stimulus can be likelier than the other. Your task is to work out how likely each one is to come next.
  about_frequency: |
    Each stimulus is drawn by chance, as if by a wheel of fortune. For example, the wheel might give {a} 80 times in 100, and {b} the other 20.

    You will not see the wheel. You can only judge it from the stimuli.
  about_transitions: |
    Each stimulus is drawn by chance, as if by a wheel of fortune. There are two wheels: one is spun after {a}, and the other after {b}.

    So what comes next depends on what came last. For example, {a} might come 80 times in 100 after itself, but only 30 times in 100 after {b}.

    You will not see the wheels. You can only judge them from the stimuli.
  about_no_changes: The chances stay the same throughout a block. Each block starts with new ones.
  about_changes: |
    Now and then, without warning, the wheel is replaced by a new one. We call this a change. What you had learned before it no longer applies.

    Each block also starts with a new wheel.
  about_coupled_changes: |
    Now and then, without warning, both wheels are replaced at the same moment. We call this a change. What you had learned before it no longer applies, for either wheel.

    Each block also starts with new wheels.
  about_independent_changes: |
    Now and then, without warning, one of the two wheels is replaced. We call this a change. The other wheel stays as it was.

    Each block also starts with new wheels.
  about_estimate: From time to time, the series stops. Use the slider to say how likely each stimulus is to come next. The likelier one is, the further you move toward it. The middle means that they are equally likely.
  about_confidence: When the series stops, say how confident you are of your estimate of the chances. You can be confident that both stimuli are equally likely.
  about_choice: After each stimulus, predict the next one. Press {left_key} for {left}, and {right_key} for {right}.
  about_stimulus_rt: As each stimulus comes, press its key as fast as you can. Press {left_key} for {left}, and {right_key} for {right}.
  about_change_reports: In blocks that ask for it, press {report_key} whenever you think that there has been a change. Then say how long ago it was.
  about_attention: Now and then, a screen checks that you are paying attention. It tells you which button to press.
  about_bonus: You can earn a bonus of up to {bonus}. It grows with how well you predict the next stimulus, and you earn most by answering what you really believe. Guessing earns about half. Since the series is random, even the best answers earn well under the whole.
  about_bonus_confidence: Your confidence has no effect on the bonus.
  about_attempts: A few questions on these instructions follow. You have {attempts} attempt(s) to answer them all rightly.
  about_answers: Your answers have no effect on the stimuli, and a question does not mean that there has been a change.

  demonstration: Try it here, where you can see the chances, for as long as you like.
  demonstration_after: After {last}
  demonstration_draw: Draw a stimulus
  demonstration_change: Make a change
  check_mistake: To “{question}” you answered “{answer}”, which is not right.
  check_failed: Please read the instructions again.
  failed_check: We are sorry, but the study cannot go on, since some answers on the instructions were not right.

  training: This block is for practice.
  block: This is block {number} of {count}.
  break: Take a break, and go on when you are ready.
  block_visual: You will see {a} and {b}.
  block_auditory: You will hear {a} and {b}. Play each one, and set a comfortable volume.
  block_ratings: The series will stop now and then for a question.
  block_confidence_alone: You will be asked only how confident you are. Keep estimating the chances all the same.
  block_reports: Press {report_key} whenever you think that there has been a change.
  block_no_reports: Do not report changes in this block. They still happen as before.
  play: Play
  start: Start
  stop: Stop here and save
  paused: The series was paused while this page was out of sight. Please keep it in view until the next break.

  last: The last stimulus was {last}
  estimate: How likely is each one to come next?
  estimate_end: surely {stimulus}
  estimate_middle: equally likely
  confidence: How confident are you of your estimate?
  confidence_low: Not at all
  confidence_high: Fully
  slider_hint: Click or move the slider, even to answer in the middle, and then go on. The arrow keys and Enter work too.
  slider_keys: The arrow keys move the slider, and Enter goes on.
  attention: To show that you are paying attention, choose the button marked {number}.
  choice: Which will come next?
  report: How long ago was the change?
  report_count: "Stimuli ago: {number}"
  report_now: Just now
  report_start: The start of the block
  report_cancel: There was no change
  report_which: Which wheel changed?

  returning: Someone began this study with this link, in this browser, on {date}. Was that you?
  returning_yes: Yes, that was me
  returning_no: No, I am new to this study
  resume: Welcome back. You have finished {number} of {count} blocks, counting any practice. The next one starts from its beginning.
  changed: The study has been changed since you began, so you cannot go on where you left off. Please tell the experimenter.
  start_again: Start again
  open_elsewhere: This study has gone on in another tab. Your finished blocks are safe. Please use that tab, and close this one.
  continue_here: Go on in this tab instead
  save: Save the file
  sending: Your answers are being sent. Please keep this page open. If that takes long, you can save them as a file.
  sent: Thank you. Your answers have been sent.
  not_sent: We could not confirm that your answers have arrived, and will keep trying while this page is open. Before you leave, please save the file, and give it to the experimenter.
  saved: Thank you. Your answers are in a file in this computer's downloads. Please give it to the experimenter.
  stopped: To go on later, open the same link in this browser.
  close: You can close this page.
  completion_code: Your completion code is {code}
  completion_link: Return to the site that sent you here
  rehearsal: Rehearsal. These answers are saved as simulated.
  unknown_subject: This link is not complete. Please open it again exactly as you were given it, or ask the experimenter.
  no_storage: This browser cannot keep your progress. Allow it to store data for this page, and reload. If its space is full, please tell the experimenter.
  not_loaded: A part of this study could not be loaded. Please reload the page, or tell the experimenter.

# A design gets those for its statistic, its changes and its responses. `experiment.checks` replaces them all.
checks:
  frequency:
    question: The wheel gives {a} 80 times in 100. What will come next?
    right: Probably {a}, but it could be {b}
    wrong: ["Certainly {a}", "Whichever did not come last"]
  transitions:
    question: Which wheel draws the next stimulus?
    right: That depends on the last stimulus
    wrong: [The two wheels take turns, That depends on my answer]
  no_changes:
    question: Can the chances change in the middle of a block?
    right: "No"
    wrong: ["Yes, at any time", "Yes, after each question"]
  changes:
    question: When can the wheel be replaced?
    right: At any time, without warning
    wrong: [Only between blocks, After each question]
  coupled_changes:
    question: What happens at a change?
    right: Both wheels are replaced, without warning
    wrong: ["One wheel is replaced, without warning", A message tells me of it]
  independent_changes:
    question: What happens at a change?
    right: One wheel is replaced, without warning
    wrong: ["Both wheels are replaced, without warning", A message tells me of it]
  estimate:
    question: You think that {a} is a little likelier than {b}. Where does the slider go?
    right: A little toward {a}
    wrong: ["All the way to {a}", In the middle]
