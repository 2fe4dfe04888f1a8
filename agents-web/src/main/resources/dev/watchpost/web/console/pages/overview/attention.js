import { html, useState } from '../../lib/html.js';
import { path, useGet } from '../../lib/api.js';
import { sentence } from '../../lib/format.js';
import { AgentLink, Card, Chip, Empty, Loaded, Time } from '../../lib/ui.js';

const SHOWN_AT_FIRST = 5;

// For each kind: its label, its tone, and where it is dealt with.
const KINDS = {
  approval: ['Approval', 'warn', () => '#/approvals'],
  unknown_delivery: ['Unknown delivery', 'warn', () => '#/alerts?state=needs_operator'],
  failed_delivery: ['Not delivered', 'bad', () => '#/alerts'],
  failing_agent: ['Failure', 'bad', (item) => path`#/runs/${item.runId}`],
  deploy: ['Deploy', 'warn', (item) => path`#/agents/${item.agent}`],
  silent_trigger: ['Silent trigger', 'warn', (item) => path`#/trail?agent=${item.agent}`],
  refused_requests: ['Webhook', 'bad', () => '#/trail'],
};

function Item({ item }) {
  const [label, tone, href] = KINDS[item.kind];
  return html`<li>
    <span class="lead"><${Chip} tone=${tone}>${label}<//></span>
    <div class="grow">
      <a href=${href(item)}><strong>${item.title}</strong></a>
      <p class="muted">${item.agent && item.kind !== 'approval' && html`<${AgentLink} slug=${item.agent} /> · `}${sentence(item.detail)}</p>
    </div>
    <${Time} at=${item.since} />
  </li>`;
}

export default function Attention({ refresh }) {
  const attention = useGet('attention', refresh);
  const [all, setAll] = useState(false);
  const total = attention.data?.items.length;
  const toggle = total > SHOWN_AT_FIRST && html`<button class="quiet" onClick=${() => setAll(!all)}>${all ? 'Show fewer' : `Show all ${total}`}</button>`;
  return html`<${Card} title="Needs attention" aside=${toggle} flush>
    <${Loaded} of=${attention}>${({ items }) => items.length
      ? html`<ul class="list">${items.slice(0, all ? total : SHOWN_AT_FIRST).map((item) => html`<${Item} item=${item} />`)}</ul>`
      : html`<${Empty} title="Nothing needs you">No approval is waiting, nothing is failing, and no trigger has gone silent.<//>`}<//>
  <//>`;
}
