import { html } from '../lib/html.js';
import { path, useIsOperator } from '../lib/api.js';
import { Card, Empty, Paged, PageHeader } from '../lib/ui.js';
import { Capabilities, Status } from './agent/badges.js';

const AgentCard = ({ agent }) => html`<a class="card tile" href=${path`#/agents/${agent.slug}`}>
  <header><h2>${agent.definition.name}</h2><${Status} agent=${agent} /></header>
  <p class="muted">${agent.bio}</p>
  <${Capabilities} agent=${agent} />
</a>`;

export default function Agents() {
  const empty = html`<${Card}><${Empty} title="No agents yet">Create one here, or give the runtime a folder of agent files.<//><//>`;
  return html`
    <${PageHeader} title="Agents">${useIsOperator() && html`<a class="button primary" href="#/agents/+">New agent</a>`}<//>
    <${Paged} resource="agents" size=${60} empty=${empty}>
      ${(agents) => html`<div class="tiles">${agents.map((agent) => html`<${AgentCard} agent=${agent} />`)}</div>`}
    <//>`;
}
