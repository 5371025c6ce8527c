import "./sizing.css";
import { html, nothing, render, type TemplateResult } from "lit";
import { languageOf } from "../text/language.ts";
import type { Advice, Job, Progress, Reply } from "./messages.ts";
import { reportView } from "./report.ts";
import { SIZING_WORDS } from "./words.ts";
// Inlined, since a page opened from disk may not load a worker from another file.
import AdviceWorker from "./worker.ts?worker&inline";

const language = languageOf(document.documentElement.lang);
const words = SIZING_WORDS[language];
const question = document.querySelector("#question") as HTMLElement;
const answer = document.querySelector("#answer") as HTMLElement;

interface State {
  files: File[];
  dragging: boolean;
  worker?: Worker;
  progress?: Progress;
  cancelled?: boolean;
  problem?: string;
  advice?: Advice;
}
let state: State = { files: [], dragging: false };

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  render(formView(), question);
  render(state.advice ? reportView(state.advice, language) : nothing, answer);
}

/** Ends any job and drops its outcome, which would no longer answer what the form asks. */
function reset(change: Partial<State> = {}): void {
  state.worker?.terminate();
  state = { files: state.files, dragging: false };
  update(change);
}

function addFiles(added: FileList | null | undefined): void {
  const fresh = [...(added ?? [])];
  const kept = state.files.filter((file) => !fresh.some(({ name }) => name === file.name));
  reset({ files: [...kept, ...fresh] });
}

function start(form: HTMLFormElement, files: File[]): void {
  const fields = new FormData(form);
  const keep = String(fields.get("keep"))
    .split(/[\s,，]+/)
    .filter(Boolean);
  const worker = new AdviceWorker();
  worker.onerror = () => reset({ problem: words.noWorker });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (state.worker !== worker) return;
    if ("progress" in data) return update(data);
    reset("advice" in data ? data : { problem: data.problem[language] });
    answer.querySelector("h2")?.focus({ preventScroll: true });
    if (state.advice) answer.scrollIntoView();
  };
  worker.postMessage({ files, target: String(fields.get("target")), keep, language } satisfies Job);
  reset({ worker });
}

function statusView(): TemplateResult | string {
  const { worker, progress, cancelled } = state;
  if (!worker) return cancelled ? words.cancelled : "";
  const counting = progress?.stage === "simulating";
  const text = counting ? words.simulating(progress.trials) : words[progress?.stage ?? "starting"];
  const bar =
    progress && !counting
      ? html`<progress aria-label=${text} value=${progress.fraction}></progress>`
      : html`<progress aria-label=${text}></progress>`;
  return html`${bar}<span>${text}</span>`;
}

function fileView(file: File): TemplateResult {
  const remove = (): void => reset({ files: state.files.filter((other) => other !== file) });
  return html`<li><span>${file.name}</span><button type="button" aria-label=${words.remove(file.name)} @click=${remove}>×</button></li>`;
}

function formView(): TemplateResult {
  const { files, dragging, worker, problem } = state;
  const choose = ({ target }: { target: HTMLInputElement }): void => {
    addFiles(target.files);
    target.value = "";
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    start(event.target as HTMLFormElement, files);
  };
  return html`<form @submit=${submit}>
    <div class="drop ${dragging ? "dragging" : ""}">
      <p>${words.drop}
        <label class="button">${words.choose}<input class="unseen" type="file" multiple @change=${choose}></label>
      </p>
      ${files.length === 0 ? html`<p class="hint">${words.accepts}</p>` : html`<ul>${files.map(fileView)}</ul>`}
    </div>
    <div class="fields">
      <label>${words.target}<input name="target" value="90%" inputmode="decimal" required></label>
      <label>${words.keep}<input name="keep" placeholder=${words.keepExample} spellcheck="false" autocapitalize="off"></label>
    </div>
    <div class="actions">
      <button class="button ${files.length > 0 ? "primary" : ""}" ?disabled=${worker !== undefined}>${files.length > 0 ? words.advise : words.example}</button>
      ${worker ? html`<button class="button" type="button" @click=${() => reset({ cancelled: true })}>${words.cancel}</button>` : nothing}
      <div class="status">${statusView()}</div>
    </div>
    <p class="problem" role="alert">${problem}</p>
  </form>`;
}

// Anywhere on the page: a file dropped beside the box would otherwise replace it.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  if (!state.dragging) update({ dragging: true });
});
document.addEventListener("dragleave", ({ relatedTarget }) => {
  if (relatedTarget === null) update({ dragging: false });
});
document.addEventListener("drop", (event) => {
  event.preventDefault();
  addFiles(event.dataTransfer?.files);
});
update({});
