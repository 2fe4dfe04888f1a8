import { html } from '../../../lib/html.js';
import { count, number } from '../../../lib/format.js';
import { Chip, Notice, Problem } from '../../../lib/ui.js';

const cell = (value) => (value === null ? html`<span class="muted">NULL</span>` : value instanceof Object ? JSON.stringify(value) : String(value));

function Rows({ rows }) {
  const columns = Object.keys(rows[0].values);
  return html`<div class="rows" tabindex="0"><table>
    <thead><tr><th scope="col">Alert</th>${columns.map((name) => html`<th scope="col"><code>${name}</code></th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>
      <td>${row.tagged ? html`<${Chip} tone="outline">Already alerted<//>` : html`<strong>${row.title}</strong><p class="muted">${row.summary}</p>`}</td>
      ${columns.map((name) => html`<td>${cell(row.values[name])}</td>`)}
    </tr>`)}</tbody>
  </table></div>`;
}

function Outcome({ found: { subjects, hasMore, untagged, unreadable, rows }, query, agent }) {
  const perRun = agent.limits?.alerts ?? 50;
  const fate = agent.model === 'none' ? `It would raise ${count(untagged, 'alert')}` : `The model would judge ${count(untagged, 'new row')}`;
  const remarks = [
    `It finds ${hasMore ? 'more than ' : ''}${count(subjects, 'ticket')} now.`,
    subjects > 0 && `${fate}${query.for ? `, once each has matched for ${query.for}` : ''}, unless they are silenced.`,
    untagged > perRun && `A run takes at most ${number(perRun)}, and leaves the rest to the next.`,
    untagged > agent.limits?.alerts_per_hour && `Past ${number(agent.limits.alerts_per_hour)} alerts in an hour, the rest wait.`,
    query.similar && 'Rows that nothing is similar to are counted too, and would be dropped.',
    agent.alerts?.baseline && 'A first scan tags what it finds as a baseline, with no alerts.',
    unreadable > 0 && `${count(unreadable, 'row')} cannot be read, being too large or having no subject.`,
    subjects > rows.length && `The first ${rows.length} are shown.`,
  ];
  return html`
    <${Notice} tone=${unreadable || untagged > perRun ? 'warn' : 'good'}><p role="status">${remarks.filter(Boolean).join(' ')}</p><//>
    ${rows.length > 0 && html`<${Rows} rows=${rows} />`}`;
}

/** What the last preview of a query gave. It stays while the query is mended, and says so. */
export const Preview = ({ preview: { query, found, error }, isStale, agent }) => html`<div class="stack tight ${isStale ? 'stale' : ''}">
  ${isStale && html`<small>The query has changed since this preview.</small>`}
  ${error ? html`<${Problem} error=${error} />` : html`<${Outcome} found=${found} query=${query} agent=${agent} />`}
</div>`;
