import { html } from '../lib/html.js';
import { api, path, useGet } from '../lib/api.js';
import { DayBars } from '../lib/chart.js';
import { count, money, number, sentence } from '../lib/format.js';
import { ConfirmButton } from '../lib/forms.js';
import { Card, Empty, go, Loaded, Notice, Paged, PageHeader, Table, Tabs, Time } from '../lib/ui.js';
import { period } from './backtests.js';

const OUTCOME_COLUMNS = [
  ['Agents', (outcome) => html`<strong>${outcome.label}</strong><p class="muted">${outcome.agents.join(', ')}</p>`],
  ...Object.entries({ Alerts: 'alerts', Digests: 'digests', Runs: 'runs', Failed: 'failedRuns', 'Model calls': 'modelCalls' })
    .map(([heading, field]) => [heading, (outcome) => number(outcome[field]), 'figure']),
  ['Cost', (outcome) => (outcome.cost == null ? 'No price' : money(outcome.cost)), 'figure'],
];

const ENTRY_COLUMNS = [
  ['Message', (entry) => html`<strong>${entry.title}</strong><p class="muted prose">${entry.body}</p>`],
  ['About', (entry) => entry.subject],
  ['Tag', (entry) => html`<code>${entry.tag || entry.agent}</code>`],
  ['When', (entry) => html`<${Time} at=${entry.at} />`],
];

export default function Backtest({ id, query: { list = 'alerts' } }) {
  const resource = path`backtests/${id}`;
  const href = (name) => path`#/backtests/${id}?list=${name}`;
  return html`<${Loaded} of=${useGet(resource)}>${({ summary: report, days }) => {
    const lists = { Alerts: report.tried.alerts, ...(report.against && { Gained: report.gained, Lost: report.lost }), Digests: report.tried.digests };
    const outcomes = [{ ...report.tried, label: 'On trial' }, report.against && { ...report.against, label: 'Compared with' }].filter(Boolean);
    return html`
      <${PageHeader} title="Backtest of ${period(report)}" lead="${count(report.events, 'event')} replayed" back=${['#/backtests', 'Backtests']}>
        <${ConfirmButton} label="Delete" title="Delete this report?" danger onConfirm=${() => api('DELETE', resource).then(() => go('/backtests'))}>This cannot be undone.<//>
      <//>
      ${report.warnings.map((warning) => html`<${Notice} tone="warn">${sentence(warning)}<//>`)}
      <${Card} flush><${Table} columns=${OUTCOME_COLUMNS} rows=${outcomes} /><//>
      <${Card} title="Alerts by day"><${DayBars} days=${days.map(({ date, alerts }) => ({ date, value: alerts }))} describe=${(each) => count(each.value, 'alert')} /><//>
      <${Tabs} current=${href(list)} tabs=${Object.entries(lists).map(([label, total]) => [href(label.toLowerCase()), `${label} (${number(total)})`])} />
      <${Card} flush>
        <${Paged} resource=${resource + path`/entries?list=${list}`} empty=${html`<${Empty} title="None">This list is empty.<//>`}>
          ${(entries) => html`<${Table} columns=${ENTRY_COLUMNS} rows=${entries} />`}
        <//>
      <//>`;
  }}<//>`;
}
