// What an operator cannot change, and why.
import { html } from '../../../lib/html.js';
import { Card, Chip, Table } from '../../../lib/ui.js';
import { Icon } from './icons.js';

const TONES = { editable: 'good', fixed: 'plain', locked: 'warn' };

export const Rails = ({ rails }) => html`<${Card} title="Locked rails" aside=${html`<small>No edit can open these</small>`} flush>
  <ul class="list rails">${rails.map(({ rule, why }) => html`<li>
    <${Icon} name="lock" /><div><p>${rule}</p><small><strong>Why:</strong> ${why}</small></div>
  </li>`)}</ul>
<//>`;

export const Inventory = ({ sections }) => html`<details class="card flush inventory">
  <summary>What the prompt is made of, and who can change each part</summary>
  <${Table} rows=${sections} columns=${[
    ['Section', ({ name }) => html`<code>${name}</code>`, 'nowrap'],
    ['Access', ({ access }) => html`<${Chip} value=${access} tone=${TONES[access]} />`],
    ['Holds', ({ description }) => description],
  ]} />
</details>`;
