import { html } from '../../lib/html.js';
import { useGet, withQuery } from '../../lib/api.js';
import { number, percent, words, ZONE } from '../../lib/format.js';
import { Card, Chip, Loaded } from '../../lib/ui.js';

const Figure = ({ label, value, base, missesTarget }) => html`<div>
  <dt>${label}</dt>
  <dd class="row"><span class="headline">${value}</span>${missesTarget && html`<${Chip} tone="warn">Misses its target<//>`}</dd>
  <dd><small>of ${number(base)}</small></dd>
</div>`;

export default () => html`<${Card} title="Crew health" aside=${html`<small>The last 14 days</small>`}>
  <${Loaded} of=${useGet(withQuery('crew', { zone: ZONE }))}>${({ sufficientData, figures, outcomes }) => html`
    ${!figures.length && html`<p class="muted">
      ${sufficientData ? 'Nothing ran on these days.' : 'Not enough data yet. How often work is finished without a person mending it shows after two weeks of runs.'}
    </p>`}
    ${figures.length + outcomes.length > 0 && html`<dl class="facts">
      ${figures.map(({ measure, value, ...rest }) => html`
        <${Figure} label=${words(measure)} value=${measure === 'median_rounds' ? number(value) : percent(value)} ...${rest} />`)}
      ${outcomes.map(({ name, mean, count }) => html`<${Figure} label="Mean ${name}" value=${number(mean)} base=${count} />`)}
    </dl>`}`}<//>
<//>`;
