import { html, useState } from '../lib/html.js';
import { path } from '../lib/api.js';
import { day, money, number } from '../lib/format.js';
import { Card, Empty, Paged, PageHeader, Table, Time } from '../lib/ui.js';
import { useStarter } from './backtests/start.js';

export const period = (report) => `${day(report.fromDate)} to ${day(report.toDate)}, ${new Date(report.toDate).getUTCFullYear()}`;

const COLUMNS = [
  ['Period', (report) => html`<a href=${path`#/backtests/${report.id}`}><strong>${period(report)}</strong></a><p class="muted">${report.tried.agents.join(', ')}</p>`],
  ['Events', (report) => number(report.events), 'figure'],
  ['Alerts', (report) => number(report.tried.alerts), 'figure'],
  ['Gained, lost', (report) => report.against && `+${report.gained} −${report.lost}`, 'figure'],
  ['Cost', (report) => report.tried.cost != null && money(report.tried.cost), 'figure'],
  ['Made', (report) => html`<${Time} at=${report.createdAt} />`],
];

export default function Backtests() {
  const [ended, setEnded] = useState(0);
  const { buttons, card } = useStarter(() => setEnded(ended + 1));
  return html`
    <${PageHeader} title="Backtests" lead="What agents would have done with past tickets. Nothing in them was posted.">${buttons}<//>
    ${card}
    <${Card} key=${ended} flush>
      <${Paged} resource="backtests" size=${10} empty=${html`<${Empty} title="No reports yet">Run a backtest to see what an agent would have alerted on.<//>`}>
        ${(reports) => html`<${Table} columns=${COLUMNS} rows=${reports} />`}
      <//>
    <//>`;
}
