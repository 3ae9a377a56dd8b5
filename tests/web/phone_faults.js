// What a phone's question is about, and is out of sight or under the dock.
() => {
  const form = document.querySelector("#dock [data-prompt]");
  const you = document.querySelector(".you bdi").textContent;
  const ownQuestion = `.exchange[data-key="${you}"]`;
  const subjects = {
    commit: ".picture",
    cards: ".picture",
    tell: "#stage .picture",
    question: ".told",
    vote: document.querySelector(ownQuestion) ? ownQuestion : ".told",
    declare: ".speech .words",
    steal: ".speech .words",
    read: ".secret .card",
    judge: ".secret .card",
    judge_steal: ".secret .card",
  };
  const wanted = [subjects[form.dataset.prompt], ".tip:not(.off)", "#dock .question", "#dock [name=answer]", "#clock"];
  const faults = [];
  for (const element of document.querySelectorAll(wanted.filter(Boolean).join())) {
    const box = element.getBoundingClientRect();
    const limits = element.closest("#main, #dock, #bar").getBoundingClientRect();
    // A story or an answer may be longer than the screen. Its first lines must then be in sight.
    const bottom = element.matches(".told, .exchange") ? Math.min(box.bottom, box.top + 60) : box.bottom;
    if (box.top < limits.top - 1 || bottom > limits.bottom + 1) faults.push(element.textContent.slice(0, 40));
  }
  return faults;
}
