import { html } from '../../lib/html.js';
import { count, duration, pretty, readJson, words } from '../../lib/format.js';
import { Code, Fold } from '../../lib/ui.js';

const ROWS_SHOWN = 50;

export const tokensOf = ({ tokens }) => Object.values(tokens).reduce((total, each) => total + each);

export function Rows({ rows }) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return rows.length > 0 && html`<div class="rows" tabindex="0"><table>
    <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.slice(0, ROWS_SHOWN).map((row) => html`<tr>${columns.map((name) => html`<td>${pretty(row[name] ?? '')}</td>`)}</tr>`)}</tbody>
  </table></div>
  ${rows.length > ROWS_SHOWN && html`<small>The first ${ROWS_SHOWN} of ${count(rows.length, 'row')}.</small>`}`;
}

/** A tool answers in text, which is often JSON. */
function answerOf(step) {
  try {
    return readJson(step.output) ?? step.output;
  } catch {
    return step.output;
  }
}

function toolCall(step) {
  const answer = answerOf(step);
  const { sql } = step.input ?? {};
  const rows = Array.isArray(answer?.rows) && answer.rows.every((row) => row instanceof Object) ? answer.rows : null;
  return [html`Called <code>${step.name}</code>`, rows && count(rows.length, 'row'), html`
    ${sql ? html`<${Code} value=${sql} />` : html`<${Fold} label="Arguments" value=${step.input} />`}
    ${step.error ? html`<p class="prose">${pretty(answer)}</p>` : rows ? html`<${Rows} rows=${rows} />` : html`<${Fold} label="Result" value=${answer} />`}`];
}

const LEFT_OUT = { tagged: 'already tagged', declined: 'declined before', waiting: 'left waiting', no_candidate: 'with no similar ticket' };

// Each gives a step's heading, a note beside it, and its body.
const KINDS = {
  watch: ({ output }) => [
    'Ran the watch queries',
    [`${output.rows.length} new`, ...Object.entries(output).filter(([, n]) => Number.isInteger(n) && n > 0).map(([why, n]) => `${n} ${LEFT_OUT[why] ?? words(why).toLowerCase()}`)].join(', '),
    html`<${Rows} rows=${output.rows.map(({ tag, subject, row, columns }) => ({ tag, subject, ...(columns ?? row) }))} />`,
  ],
  prompt: ({ output }) => [
    'Built the prompt',
    null,
    html`<${Fold} label="Prompt" value=${[...output.system.map((section) => section.text), output.message].join('\n\n')} />`,
  ],
  model: (step) => [
    step.error ? 'The model call failed' : 'The model replied',
    [step.name, tokensOf(step) && count(tokensOf(step), 'token')].filter(Boolean).join(' · '),
    (step.output.error || step.output.text) && html`<p class="prose">${step.output.error || step.output.text}</p>`,
  ],
  tool: toolCall,
  tool_started: (step) => [html`Began <code>${step.name}</code>`, 'it cannot be repeated'],
  route: ({ output }) => ['Routed the message', [output.case, output.branch].filter(Boolean).join(' · '), html`<${Fold} label="Path" value=${output} />`],
};

const otherKind = (step) => [words(step.kind), step.name, html`<${Fold} label="Details" value=${step.output} />`];

function Step({ step }) {
  const [heading, note, body] = (KINDS[step.kind] ?? otherKind)(step);
  return html`<li class=${step.error ? 'bad' : 'good'}>
    <div class="row"><h3>${heading}</h3><small class="grow">${note}</small><small>${duration(step.startedAt, step.finishedAt)}</small></div>
    ${body}
  </li>`;
}

/** What a run is doing follows from what it stored last: a reply's calls are answered in order, and then the model is asked again. */
function doing(run, steps) {
  if (run.status !== 'running') {
    return { queued: 'Waiting for its turn', blocked_for_review: 'Waiting for approval', blocked_for_workflow: 'Waiting for the step before it' }[run.status];
  }
  const reply = steps.findLastIndex((step) => step.kind === 'model' && !step.error);
  if (reply < 0) return steps.some((step) => step.kind === 'prompt') ? 'Thinking' : 'Working';
  const calls = steps[reply].output.tool_calls;
  const next = calls[steps.slice(reply).filter((step) => step.kind === 'tool').length];
  return next ? `Calling ${next.name}` : calls.length ? 'Thinking' : 'Finishing';
}

function whyNoSteps(run) {
  if (run.reason === 'nothing_new') return 'Its watch queries found nothing new, so it went no further.';
  if (run.reason === 'watch_failed') return 'It got no further than its watch queries.';
  return `It has no steps: it ${run.status === 'succeeded' ? 'needed none' : 'ended before the first'}, or its transcript has expired.`;
}

export default function Steps({ run, steps }) {
  const now = doing(run, steps);
  if (!now && !steps.length) return html`<p class="muted">${whyNoSteps(run)}</p>`;
  return html`<ol class="timeline">
    ${steps.map((step) => html`<${Step} key=${step.number} step=${step} />`)}
    ${now && html`<li key="now" class="working info"><h3 role="status">${now}…</h3></li>`}
  </ol>`;
}
