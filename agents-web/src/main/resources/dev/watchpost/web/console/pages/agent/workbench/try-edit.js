import { html, useState } from '../../../lib/html.js';
import { api, path, useAction, withQuery } from '../../../lib/api.js';
import { count, money, sentence, ZONE } from '../../../lib/format.js';
import { Chip, Notice, Problem, SubjectLink, Table } from '../../../lib/ui.js';
import { Experiment, useExperiment } from '../../backtests/experiment.js';
import { Rating } from '../../feedback/rate.js';

// The worst first.
const TONES = { lost: 'bad', failed: 'bad', still_false: 'warn', still_missed: 'warn', unknown: 'plain', removed: 'good', caught: 'good', kept: 'outline' };

const COLUMNS = [
  ['With this edit', (entry) => html`<${Chip} value=${entry.outcome} tone=${TONES[entry.outcome]} /> <small>${entry.note}</small>`],
  ['People said', (entry) => html`<${Rating} value=${entry.rating} />`],
  ['Ticket', (entry) => html`<${SubjectLink} subject=${entry.subject} />`],
  ['Alert', (entry) => entry.title],
];

function Trial({ report: { summary, regressions, warnings, entries, modelCalls, cost }, isStale }) {
  const worstFirst = Object.keys(TONES).flatMap((outcome) => entries.filter((entry) => entry.outcome === outcome));
  return html`<div class="stack tight ${isStale ? 'stale' : ''}">
    ${isStale && html`<small>The agent has been edited since this trial.</small>`}
    <${Notice} tone=${regressions.length ? 'bad' : 'good'}><div role="status">
      <strong>${sentence(summary)}</strong>
      ${[...regressions, ...warnings].map((remark) => html`<p>${sentence(remark)}</p>`)}
    </div><//>
    ${entries.length > 0 && html`<div class="rows" tabindex="0"><${Table} columns=${COLUMNS} rows=${worstFirst} /></div>`}
    ${modelCalls > 0 && html`<small>${count(modelCalls, 'model call')}${cost != null && `, which cost ${money(cost)}`}</small>`}
  </div>`;
}

/** Tries what is typed, without saving it: on the alerts that people rated, on the last week, or on recent runs. */
export function TryEdit({ slug, bench }) {
  const resource = path`agents/${slug}`;
  const usesModel = bench.agent.model !== 'none';
  const [trial, setTrial] = useState();
  const [startedAt, setStartedAt] = useState();
  const experiment = useExperiment();
  const action = useAction((attempt) => attempt(bench.read()));

  const onFeedback = async (edit) => setTrial({ edit, report: await api('POST', `${resource}/trials`, edit) });
  const start = async (address, edit) => {
    setStartedAt((await api('POST', address, edit)).startedAt);
    await experiment.reload();
  };
  const onLastWeek = async (edit) => start(withQuery(`${resource}/backtests`, { days: 7, against: (await api('GET', resource)).version, zone: ZONE }), edit);
  const button = (label, attempt) => html`<button type="button" aria-busy=${action.busy} onClick=${() => action.run(attempt)}>${label}</button>`;
  return html`<fieldset class="stack tight inset">
    <legend>Try this edit before saving</legend>
    <div class="row">
      ${button('Try on feedback', onFeedback)}
      ${button('Backtest the last week', onLastWeek)}
      ${usesModel && button('Eval on recent runs', (edit) => start(`${resource}/evals`, edit))}
      <small class="grow">${action.busy ? 'Trying…' : `The agent is left as it is, and nothing is posted.${usesModel ? ' Model calls are real, and cost money.' : ''}`}</small>
    </div>
    <${Problem} error=${action.error} />
    ${trial && html`<${Trial} report=${trial.report} isStale=${JSON.stringify(trial.edit) !== JSON.stringify(bench.agent)} />`}
    ${startedAt && experiment.latest?.startedAt === startedAt && html`<${Experiment} of=${experiment} />`}
  </fieldset>`;
}
