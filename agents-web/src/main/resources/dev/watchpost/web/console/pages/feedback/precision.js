import { html } from '../../lib/html.js';
import { useGet, withQuery } from '../../lib/api.js';
import { day, money, number, percent, ZONE } from '../../lib/format.js';

export const DAYS = 84;

export const usePrecision = () => useGet(withQuery('precision', { days: DAYS, zone: ZONE }));

const range = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

export const FIGURES = [
  ['Precision', (row) => (row.precision == null ? html`<span class="muted">Too few</span>` : html`<strong>${percent(row.precision)}</strong> <small>${range(row)}</small>`), 'figure'],
  ['Useful', (row) => number(row.useful), 'figure'],
  ['Not useful', (row) => number(row.notUseful), 'figure'],
  ['Missed', (row) => number(row.missed), 'figure'],
  ['Cost of a useful one', (row) => row.costOfUsefulAlert > 0 && money(row.costOfUsefulAlert), 'figure'],
];

function describe({ date, useful = 0, notUseful = 0, precision, ...interval }) {
  const estimate = precision == null ? 'too few to tell' : `${percent(precision)}, likely ${range(interval)}`;
  return `Week to ${day(date)}: ${useful + notUseful ? `${useful} of ${useful + notUseful} useful; ${estimate}` : 'no ratings'}`;
}

/** A dot for each week's share of useful alerts, on its 95% interval. It is hollow where too few were rated. */
export function WeeklyPrecision({ weeks, target }) {
  const mark = ({ useful = 0, notUseful = 0, precision, low, high }) => useful + notUseful > 0 && html`
    ${precision != null && html`<span class="interval" style=${{ bottom: percent(low), height: percent(high - low) }} />`}
    <span class="dot ${precision == null ? 'unsure' : ''}" style=${{ bottom: percent(useful / (useful + notUseful)) }} />`;
  return html`<figure class="weeks">
    <div class="scale" aria-hidden="true"><small>100%</small><small>50%</small><small>0%</small></div>
    <div class="plot" role="img" aria-label=${weeks.map(describe).join('. ')}>
      ${target > 0 && html`<hr style=${{ bottom: percent(target) }} />`}
      ${weeks.map((week) => html`<div title=${describe(week)}>${mark(week)}</div>`)}
    </div>
    <figcaption class="row spread"><small>${day(weeks[0].date)}</small><small>${day(weeks.at(-1).date)}</small></figcaption>
  </figure>`;
}
