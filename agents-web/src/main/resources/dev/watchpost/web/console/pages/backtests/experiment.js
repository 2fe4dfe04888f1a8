// The backtest or eval that was last started: its progress, and then its result.
import { html, useEffect } from '../../lib/html.js';
import { api, path, useGet } from '../../lib/api.js';
import { count, money, percent, sentence, shortTime, words } from '../../lib/format.js';
import { ActionButton } from '../../lib/forms.js';
import { AgentLink, Chip, Facts, Meter, Notice, Problem, RunLink, Table } from '../../lib/ui.js';

export function useExperiment() {
  const { data, error, reload } = useGet('experiment');
  const running = data?.latest?.state === 'running';
  useEffect(() => {
    const timer = running && setInterval(reload, 1000);
    return () => clearInterval(timer);
  }, [running]);
  return { latest: data?.latest, running, error, reload };
}

const SHORTFALL_COLUMNS = [
  ['Fell short on', (shortfall) => words(shortfall.score)],
  ['Why', (shortfall) => shortfall.note],
  ['Case', (shortfall) => html`<${RunLink} id=${shortfall.case}>The original run<//>`],
];

const Scores = ({ cases, scores, shortfalls, warnings, modelCalls, cost }) => html`
  <${Facts} of=${Object.fromEntries(Object.entries(scores).map(([name, value]) => [words(name), html`<strong>${percent(value)}</strong>`]))} />
  <small>
    ${count(cases, 'case')}. A case expects what its run did. ${count(modelCalls, 'model call')}${cost != null && `, which cost ${money(cost)}`}.
    This result is not saved.
  </small>
  ${warnings.map((warning) => html`<${Notice} tone="warn">${sentence(warning)}<//>`)}
  ${shortfalls.length > 0 && html`<div class="rows" tabindex="0"><${Table} columns=${SHORTFALL_COLUMNS} rows=${shortfalls} /></div>`}`;

export function Experiment({ of: { latest, running, error, reload } }) {
  const { kind, agent, author, startedAt, state, stopping, progress, problem, result } = latest;
  return html`<div class="stack tight">
    <div class="row">
      <h3>${words(kind)} of <${AgentLink} slug=${agent} /></h3>
      <span role="status"><${Chip} value=${state} /></span>
      <small class="grow">started by ${author}, ${shortTime(startedAt)}</small>
      ${running && !stopping && html`<${ActionButton} onClick=${() => api('DELETE', 'experiment').then(reload)}>Stop<//>`}
      ${result?.backtestId && html`<a class="button primary" href=${path`#/backtests/${result.backtestId}`}>Open the report</a>`}
    </div>
    ${running && html`<${Meter} plain label=${stopping ? 'Stopping…' : kind === 'eval' ? 'Scoring the cases' : 'Playing the period'} used=${progress} cap=${1}>${percent(progress)}<//>`}
    <${Problem} error=${problem ? new Error(problem) : error} />
    ${result?.scores && html`<${Scores} ...${result} />`}
  </div>`;
}
