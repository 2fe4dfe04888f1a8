import { html } from './html.js';
import { day } from './format.js';

/** A bar for each `{date, value, bad}`, where `bad` is the part of the value that is drawn in red. */
export function DayBars({ days, describe }) {
  const highest = Math.max(...days.map((each) => each.value));
  const part = (value, tone) => value > 0 && html`<span class=${tone} style=${{ height: `max(2px, ${(100 * value) / highest}%)` }} />`;
  const caption = (each) => `${day(each.date)}: ${describe(each)}`;
  return html`<figure>
    <div class="bars" role="img" aria-label=${days.filter((each) => each.value).map(caption).join('; ') || 'Nothing on any day'}>
      ${days.map((each) => html`<div title=${caption(each)}>${part(each.bad, 'bad')}${part(each.value - (each.bad ?? 0))}</div>`)}
    </div>
    <figcaption class="row spread"><small>${day(days[0].date)}</small><small>${day(days.at(-1).date)}</small></figcaption>
  </figure>`;
}
