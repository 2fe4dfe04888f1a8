// A scan records nothing about the tickets that its queries do not return. So each agent's queries are asked now.
import { html } from '../../lib/html.js';
import { useGet, withQuery } from '../../lib/api.js';
import { readable } from '../../lib/format.js';
import { AgentLink, Card, Chip, Fold, Loaded, Notice, RunLink, Time } from '../../lib/ui.js';
import { Rows } from '../run/steps.js';
import { RunStatus } from '../run/table.js';

function answerOf({ row, problem }) {
  if (problem) return ['bad', 'Fails now'];
  return row ? ['info', 'Returns it now'] : ['plain', 'Does not return it now'];
}

function Query({ query }) {
  const [tone, answer] = answerOf(query);
  return html`<div class="stack tight">
    <div class="row">
      <code>${query.tag}</code><${Chip} tone=${tone}>${answer}<//>
      ${query.tagged && html`<${Chip} tone="outline">Already tagged, so not alerted on again<//>`}
    </div>
    ${query.problem && html`<p>${readable(query.problem)}</p>`}
    ${query.row && html`<${Rows} rows=${[query.row]} />`}
    <${Fold} label="SQL" value=${query.sql} />
  </div>`;
}

const Watcher = ({ agent, status, lastLook, queries }) => html`<li><div class="grow stack tight">
  <div class="row">
    <h3><${AgentLink} slug=${agent} /></h3>
    <span class="grow">${status !== 'active' && html`<${Chip} value=${status} />`}</span>
    ${lastLook
      ? html`<small><${RunLink} id=${lastLook.id}>Last looked<//></small><${Time} at=${lastLook.finishedAt} /><${RunStatus} run=${lastLook} />`
      : html`<small>No recent run could have seen it</small>`}
  </div>
  ${queries.map((query) => html`<${Query} query=${query} />`)}
</div></li>`;

export default function Watchers({ subject }) {
  const watchers = useGet(withQuery('watchers', { subject }));
  return html`<${Loaded} of=${watchers}>${({ items, unknownToHost }) => html`
    ${unknownToHost && html`<${Notice} tone="warn"><p>The host knows no ticket ${subject}. Check the id.</p><//>`}
    ${items.length > 0 && html`<${Card} title="What the watch queries say now" flush aside=${html`<button class="quiet" onClick=${watchers.reload}>Ask again</button>`}>
      <ul class="list">${items.map((watcher) => html`<${Watcher} key=${watcher.agent} ...${watcher} />`)}</ul>
    <//>`}`}<//>`;
}
