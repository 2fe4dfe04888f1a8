import { html } from '../../lib/html.js';
import { withQuery } from '../../lib/api.js';
import { duration, money, shortTime, words } from '../../lib/format.js';
import { AgentLink, Chip, Empty, Paged, RunLink, SubjectLink, Table } from '../../lib/ui.js';

export const isFinal = (run) => ['succeeded', 'failed', 'cancelled'].includes(run.status);

/** A rejection is stored as a failure, but it is somebody's decision. */
export const isRejected = (run) => run.reason === 'rejected';

/** A run whose alerts did not all arrive never reads as a clean success. */
export const RunStatus = ({ run }) => html`<span class="row tight">
  ${isRejected(run) ? html`<${Chip} value="rejected" tone="plain" />` : html`<${Chip} value=${run.status} />`}
  ${!['none', 'delivered'].includes(run.delivery) && html`<${Chip} value="delivery_${run.delivery}" />`}
</span>`;

const COLUMNS = [
  ['Queued', (run) => html`<${RunLink} id=${run.id}><strong>${shortTime(run.createdAt)}</strong><//>`, 'nowrap'],
  ['Agent', (run) => html`<${AgentLink} slug=${run.agent} />`],
  ['About', (run) => (run.subject ? html`<${SubjectLink} subject=${run.subject} />` : 'Scan')],
  ['Started by', (run) => words(run.source)],
  ['Status', (run) => html`<div class="row"><${RunStatus} run=${run} />${run.reason && !['completed', 'cancelled', 'rejected'].includes(run.reason) && html`<small>${words(run.reason)}</small>`}</div>`],
  ['Took', (run) => run.startedAt && run.finishedAt && duration(run.startedAt, run.finishedAt), 'figure'],
  ['Cost', (run) => run.cost > 0 && money(run.cost), 'figure'],
];

export default function RunTable({ filter }) {
  const empty = html`<${Empty} title="No runs">A run starts on a schedule, on an event, or when you ask for one.<//>`;
  const columns = COLUMNS.filter(([heading]) => heading !== 'Agent' || !filter.agent);
  return html`<${Paged} resource=${withQuery('runs', filter)} refresh=${5} empty=${empty}>
    ${(runs) => html`<${Table} columns=${columns} rows=${runs} />`}
  <//>`;
}
