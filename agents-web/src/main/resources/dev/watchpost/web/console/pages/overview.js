import { html } from '../lib/html.js';
import { useGet, withQuery } from '../lib/api.js';
import { DayBars } from '../lib/chart.js';
import { count, money, number, words, ZONE } from '../lib/format.js';
import { AgentLink, Card, Loaded, Meter, PageHeader } from '../lib/ui.js';
import Attention from './overview/attention.js';
import Crew from './overview/crew.js';

const REFRESH = 10;

const sum = (items, field) => items.reduce((total, each) => total + each[field], 0);

const Trend = ({ title, total, note, ...bars }) => html`<${Card} title=${title} aside=${html`<small>${note}</small>`}>
  <p class="headline">${total}</p>
  <${DayBars} ...${bars} />
<//>`;

function Trends({ days, spend }) {
  // The billing zone may be in its tomorrow already.
  const today = days.at(-1).date;
  const cost = (date) => sum(spend.filter((each) => (each.date > today ? today : each.date) === date), 'cost');
  return html`<div class="tiles">
    <${Trend} title="Runs" total=${number(sum(days, 'runs'))} note="${number(sum(days, 'failedRuns'))} failed"
      days=${days.map(({ date, runs, failedRuns }) => ({ date, value: runs, bad: failedRuns }))}
      describe=${(each) => `${count(each.value, 'run')}, ${each.bad} failed`} />
    <${Trend} title="Alerts posted" total=${number(sum(days, 'alerts'))} note="${days.at(-1).alerts} today"
      days=${days.map(({ date, alerts }) => ({ date, value: alerts }))} describe=${(each) => count(each.value, 'alert')} />
    <${Trend} title="Spend" total=${money(sum(spend, 'cost'))} note=${count(sum(spend, 'calls'), 'model call')}
      days=${days.map(({ date }) => ({ date, value: cost(date) }))} describe=${(each) => money(each.value)} />
  </div>`;
}

const Budgets = ({ budgets }) => budgets.length > 0 && html`<${Card} title="Budgets"><div class="tiles">
  ${budgets.map(({ owner, period, spent, limit }) => html`
    <${Meter} label=${owner ? html`<${AgentLink} slug=${owner} />` : 'Everything'} used=${spent} cap=${limit}>
      ${money(spent)} of ${money(limit)}, ${words(period).toLowerCase()}
    <//>`)}
</div><//>`;

// Each way of being stuck shows only while it holds.
const describe = (health) => [
  `${health.runningRuns} running · ${health.queuedRuns} queued · ${count(health.waitingMessages, 'message')} on the way`,
  health.undeliveredMessages && `${health.undeliveredMessages} not delivered`,
  health.owedWork && `${health.owedWork} to be tried again`,
  health.parkedWork && `${health.parkedWork} parked`,
  health.openBreakers.length && `waiting for ${health.openBreakers.join(', ')}`,
  health.abandonedThreads && `${count(health.abandonedThreads, 'thread')} stuck`,
].filter(Boolean).join(' · ');

export default function Overview() {
  const health = useGet('health', REFRESH).data;
  const days = useGet(withQuery('days', { zone: ZONE }), REFRESH);
  const spend = useGet(withQuery('spend', { zone: ZONE }), REFRESH);
  const workload = health ? describe(health) : '…';
  return html`
    <${PageHeader} title="Overview" lead=${workload} />
    <${Attention} refresh=${REFRESH} />
    <${Loaded} of=${days}>${({ items }) => html`<${Loaded} of=${spend}>${(spent) => html`
      <${Trends} days=${items} spend=${spent.items} />
      <${Budgets} budgets=${spent.budgets} />`}<//>`}<//>
    <${Crew} />`;
}
