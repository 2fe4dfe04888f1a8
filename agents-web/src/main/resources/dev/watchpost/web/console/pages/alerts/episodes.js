import { html } from '../../lib/html.js';
import { api, useEveryItem } from '../../lib/api.js';
import { shortTime } from '../../lib/format.js';
import { ConfirmButton } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Empty, Loaded, Paged, SubjectLink, Table, Time } from '../../lib/ui.js';
import { Severity } from './severity.js';

function State({ episode, query }) {
  if (episode.leftAt) return html`<${Chip} tone="good">Clearing<//><small>left at ${shortTime(episode.leftAt)}</small>`;
  return episode.pending
    ? html`<${Chip} tone="info">Pending<//>${query?.for && html`<small>must last ${query.for}</small>`}`
    : html`<${Chip} tone="warn">Firing<//>`;
}

function Rearm({ episode: { agent, tag, subject }, reload }) {
  async function rearm() {
    const { rearmed } = await api('POST', 'tags/rearm', { subject, tag: `${agent}/${tag}` });
    if (!rearmed) throw new Error('It does not have the tag, so it can be alerted on already.');
    await reload();
  }
  return html`<${ConfirmButton} label="Re-arm" kind="quiet" title="Free this tag on ${subject}?" onConfirm=${rearm}>The next run that finds the ticket alerts on it again.<//>`;
}

function columnsOf(agents, reload) {
  const definitionOf = (episode) => agents.find((agent) => agent.slug === episode.agent)?.definition;
  const queryOf = (episode) => definitionOf(episode)?.watch.find((query) => query.tag === episode.tag);
  return [
    ['Ticket', (episode) => html`<strong><${SubjectLink} subject=${episode.subject} /></strong>`],
    ['Found by', (episode) => html`<${AgentLink} slug=${episode.agent} /> <code>${episode.tag}</code>`],
    ['Severity', (episode) => html`<${Severity} value=${definitionOf(episode)?.alerts?.tags?.[episode.tag]?.severity} />`],
    ['State', (episode) => html`<div class="row tight"><${State} episode=${episode} query=${queryOf(episode)} />${episode.shadow && html`<${Chip} value="shadow" />`}</div>`],
    ['Episode', (episode) => episode.number, 'figure'],
    ['Since', (episode) => html`<${Time} at=${episode.since} />`],
    ['', (episode) => !episode.pending && !episode.shadow && html`<${Rearm} episode=${episode} reload=${reload} />`],
  ];
}

export default function Episodes() {
  const empty = html`<${Empty} title="No open episodes">They come from watch queries that wait before they alert, or alert again after a ticket has cleared.<//>`;
  const idOf = ({ agent, tag, subject, shadow }) => JSON.stringify([agent, tag, subject, shadow]);
  return html`
    <p class="muted">An episode is the time for which a ticket stays in a watch query. The newest 1,000 that are open are listed.</p>
    <${Loaded} of=${useEveryItem('agents')}>${(agents) => html`<${Card} flush>
      <${Paged} resource="episodes" refresh=${10} empty=${empty} idOf=${idOf}>
        ${(episodes, reload) => html`<${Table} columns=${columnsOf(agents, reload)} rows=${episodes.map((episode) => ({ ...episode, id: idOf(episode) }))} />`}
      <//>
    <//>`}<//>`;
}
