import { html } from '../lib/html.js';
import { path, useGet, withQuery } from '../lib/api.js';
import { readable, subjectOf } from '../lib/format.js';
import { AgentField, Field, useFields } from '../lib/forms.js';
import { AgentLink, Card, Chip, Empty, Fold, go, Loaded, Paged, PageHeader, RunLink, SubjectLink, Table, Time, toneOf } from '../lib/ui.js';
import Watchers from './trail/watchers.js';

function Search({ subject, agent }) {
  const [typed, bind] = useFields({ subject });
  const search = (event) => {
    event.preventDefault();
    go(withQuery('/trail', { subject: subjectOf(typed.subject) }));
  };
  return html`<${Card}><form class="row bottom" role="search" onSubmit=${search}>
    <div class="grow"><${Field} label="Ticket id" placeholder="42, or another subject such as application:7" ...${bind('subject')} /></div>
    <button class="primary">Explain</button>
    <${AgentField} label="Or an agent" none="Choose…" value=${agent} onChange=${(value) => go(withQuery('/trail', { agent: value }))} />
  </form><//>`;
}

const Entry = ({ entry, subject }) => html`<li class=${toneOf(entry.outcome)}>
  <div class="row">
    <${Chip} value=${entry.outcome} />
    ${entry.agent && html`<${AgentLink} slug=${entry.agent} />`}
    ${!subject && entry.subject && html`<small>about <${SubjectLink} subject=${entry.subject} /></small>`}
    <span class="grow">${entry.runId && html`<small><${RunLink} id=${entry.runId}>Open run<//></small>`}</span>
    <${Time} at=${entry.time} />
  </div>
  <p>${readable(entry.detail)} ${entry.tag && html`<code class="muted">${entry.tag}</code>`}</p>
</li>`;

function Entries({ about }) {
  const trail = useGet(withQuery('trail', about), 5);
  const tags = trail.data?.tags.map((tag) => html`<${Chip} tone="outline" title="No agent alerts again with a tag that is here">${tag}<//>`);
  return html`<${Card} title="Trail of ${about.subject ?? about.event ?? about.agent}" aside=${tags}>
    <${Loaded} of=${trail}>${({ items }) => items.length
      ? html`<ol class="timeline">${items.map((entry) => html`<${Entry} entry=${entry} subject=${about.subject} />`)}</ol>`
      : html`<${Empty} title="No decision is recorded">No event about it has arrived and no run has flagged it, or that was before the retention period.
        ${about.subject && ' A scan records nothing about a ticket that its queries do not return.'}<//>`}<//>
  <//>`;
}

const EVENT_COLUMNS = [
  ['Event', (event) => html`<a href=${path`#/trail?event=${event.id}`}><strong>${event.type}</strong></a>`],
  ['About', (event) => event.subject && html`<${SubjectLink} subject=${event.subject} />`],
  ['When', (event) => html`<${Time} at=${event.time} />`],
  ['Payload', (event) => html`<${Fold} label="Show" value=${event.payload} />`, 'half'],
];

function Refusals() {
  const refusals = useGet('attention').data?.items.filter((item) => item.kind === 'refused_requests') ?? [];
  return refusals.length > 0 && html`<${Card} title="Refused webhook requests" flush><ul class="list">
    ${refusals.map((item) => html`<li><span class="grow">${readable(item.detail)}</span><${Time} at=${item.since} /></li>`)}
  </ul><//>`;
}

export default function Trail({ query: { subject, event, agent } }) {
  const noEvents = html`<${Empty} title="No events">What the host publishes or a webhook delivers shows here.<//>`;
  return html`
    <${PageHeader} title="Why did this not fire?" lead="Every decision about a ticket is recorded with its reason." />
    <${Search} key=${subject} subject=${subject} agent=${agent} />
    ${subject || event || agent ? html`<${Entries} about=${{ subject, event, agent }} />` : html`<${Refusals} />`}
    ${subject && html`<${Watchers} subject=${subject} />`}
    ${!event && !agent && html`<${Card} title=${subject ? 'Its events' : 'Recent events'} flush>
      <${Paged} resource=${withQuery('events', { subject })} size=${10} refresh=${5} empty=${noEvents}>
        ${(events) => html`<${Table} columns=${EVENT_COLUMNS} rows=${events} />`}
      <//>
    <//>`}`;
}
