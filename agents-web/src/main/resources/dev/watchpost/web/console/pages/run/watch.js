// What a run asked the host's data, and what it did not alert on.
import { html } from '../../lib/html.js';
import { everyItem, path, useLoader } from '../../lib/api.js';
import { count, readable } from '../../lib/format.js';
import { Card, Chip, Code, Notice, SubjectLink } from '../../lib/ui.js';

/** The watch queries of the version that ran, which may not be today's. */
export function Queries({ run }) {
  const versions = useLoader(run.agent, () => everyItem(path`agents/${run.agent}/versions`));
  const watch = versions.data?.find((each) => each.version === run.version)?.definition.watch ?? [];
  const failed = (query) => run.reason === 'watch_failed' && run.detail.includes(`'${query.tag}'`);
  return watch.length > 0 && html`<${Card} title="Watch queries" aside=${html`<small>As in version ${run.version}</small>`}>
    ${watch.map((query) => html`<div class="stack tight">
      <div class="row"><code>${query.tag}</code>${failed(query) && html`<${Chip} value="failed" />`}</div>
      <${Code} value=${query.sql} />
    </div>`)}
  <//>`;
}

const HELD_BACK = ['alert_refused', 'silenced', 'limit_reached', 'already_tagged'];

export const heldBack = (trail) => trail.filter((entry) => HELD_BACK.includes(entry.outcome));

export function Refusals({ entries }) {
  const refused = entries.filter((entry) => entry.outcome === 'alert_refused');
  return refused.length > 0 && html`<${Notice} tone="warn"><p><strong>${count(refused.length, 'alert')} refused.</strong> ${readable(refused[0].detail)}</p><//>`;
}

export const NotRaised = ({ entries }) => entries.length > 0 && html`<${Card} title="Alerts that were not raised" flush><ul class="list">
  ${entries.map((entry) => html`<li>
    <span class="grow">${entry.subject && html`<strong><${SubjectLink} subject=${entry.subject} /></strong> `}${readable(entry.detail)}</span>
    <code class="muted">${entry.tag}</code><${Chip} value=${entry.outcome} />
  </li>`)}
</ul><//>`;
