import { html } from '../../../lib/html.js';

const PATHS = {
  grip: 'M6 3.5h.01M10 3.5h.01M6 8h.01M10 8h.01M6 12.5h.01M10 12.5h.01',
  lock: 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5',
  spark: 'M8 2l1.5 4.5L14 8l-4.5 1.5L8 14 6.5 9.5 2 8l4.5-1.5z',
  message: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  plus: 'M8 3.5v9M3.5 8h9',
  down: 'M8 3v10M4 9l4 4 4-4',
  text: 'M3 4h10M3 8h10M3 12h6',
  pencil: 'M3 13l.6-3L11 2.6 13.4 5 6 12.4z',
  cross: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
};

export const Icon = ({ name }) => html`<svg class="icon" data-icon=${name} viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
