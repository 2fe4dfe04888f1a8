import { html } from '../../lib/html.js';
import { path, useGet } from '../../lib/api.js';
import { count, number, readable } from '../../lib/format.js';
import { AgentLink, Card, Chip, Empty, Loaded, Time } from '../../lib/ui.js';

const SHOWN_OF_A_KIND = 3;

// The worst first. For each kind: its label, its tone, what it counts, where all are dealt with, and where one is.
const KINDS = {
  failed_delivery: ['Not delivered', 'bad', (n) => `${count(n, 'message')} did not arrive`, '#/work/undelivered', (item) => path`#/alerts?agent=${item.agent}`],
  parked_work: ['Parked', 'bad', (n) => `${count(n, 'piece')} of work could not be done`, '#/work'],
  failing_agent: ['Failure', 'bad', (n) => `${count(n, 'agent')} failed`, '#/runs?status=failed', (item) => path`#/runs/${item.runId}`],
  refused_requests: ['Webhook', 'bad', (n) => `${count(n, 'report')} of refused requests`, '#/trail'],
  unknown_delivery: ['Unknown delivery', 'warn', (n) => `${count(n, 'message')} may not have arrived`, '#/alerts?state=needs_operator'],
  silent_trigger: ['Silent trigger', 'warn', (n) => `${count(n, 'trigger')} did not fire`, '#/agents', (item) => path`#/trail?agent=${item.agent}`],
  unowned: ['No owner', 'warn', (n) => `${n < 500 ? '' : 'At least '}${count(n, 'flagged ticket')} with no owner`, '#/alerts/subjects?status=unresolved'],
  approval: ['Approval', 'warn', (n) => `${count(n, 'request')} waiting for approval`, '#/approvals'],
  deploy: ['Deploy', 'warn', (n) => `${count(n, 'deployed change')} to look at`, '#/deploys', (item) => path`#/agents/${item.agent}`],
};

function Group({ kind, total, items }) {
  const [label, tone, heading, all, one = () => all] = KINDS[kind];
  const shown = items.filter((item) => item.kind === kind).slice(0, SHOWN_OF_A_KIND);
  return html`<li class="group">
    <span class="lead"><${Chip} tone=${tone}>${label}<//></span>
    <div class="grow stack tight">
      <a href=${all}><strong>${heading(total)}</strong></a>
      ${shown.map((item) => html`<div class="row">
        <p class="grow">
          <a href=${one(item)}>${item.title}</a>${' '}
          <span class="muted">· ${item.agent && kind !== 'approval' && html`<${AgentLink} slug=${item.agent} /> · `}${readable(item.detail)}</span>
        </p>
        <${Time} at=${item.since} />
      </div>`)}
      ${shown.length > 0 && total > shown.length && html`<small><a href=${all}>and ${number(total - shown.length)} more</a></small>`}
    </div>
  </li>`;
}

export default function Attention({ refresh }) {
  return html`<${Card} title="Needs attention" flush><${Loaded} of=${useGet('attention', refresh)}>${({ items, totals }) => {
    const kinds = Object.keys(KINDS).filter((kind) => totals[kind] > 0);
    return kinds.length
      ? html`<ul class="list">${kinds.map((kind) => html`<${Group} key=${kind} kind=${kind} total=${totals[kind]} items=${items} />`)}</ul>`
      : html`<${Empty} title="Nothing needs you">Every flagged ticket has an owner, no approval is waiting, nothing is failing, and no trigger has gone silent.<//>`;
  }}<//><//>`;
}
